#include "games/search/sample_tree.h"

#include <stdlib.h>

#include "base/memory.h"

WitsStatus wits_begin_tree(void *memory, WitsThinker *thinker, WitsError *error) {
    SampleTree *tree = memory;
    tree->marks = wits_allocate((size_t)thinker->rules->action_count, sizeof *tree->marks);
    if (!tree->marks || !WITS_RESERVE(tree->nodes, tree->node_capacity, 1))
        return wits_no_memory(error);
    tree->nodes[tree->node_count++] = (Node){0};
    return WITS_OK;
}

void wits_end_tree(void *memory, const WitsRules *rules) {
    SampleTree *tree = memory;
    wits_free_state_buffer(rules, &tree->sample.buffer);
    free(tree->nodes);
    free(tree->marks);
}

WitsStatus wits_start_descent(SampleTree *tree, WitsThinker *thinker, WitsError *error) {
    tree->is_sampling = true;
    tree->last = 0;
    return wits_start_sample(thinker, &tree->sample, error);
}

WitsStatus wits_grow_node(SampleTree *tree, WitsThinker *thinker, bool is_judged,
                          WitsError *error) {
    int32_t count = wits_list_actions(thinker, tree->sample.buffer.state);
    if (!WITS_RESERVE(tree->nodes, tree->node_capacity, tree->node_count + count))
        return wits_no_memory(error);
    if (is_judged)
        wits_batch_policy(&thinker->batch, 0, thinker->actions, count, thinker->probabilities);
    Node *parent = last_node(tree);
    int64_t unborn = (tree->listing += 2) - 1;
    for (int32_t i = 0; i < count; i++)
        tree->marks[thinker->actions[i]] = unborn;
    FOR_EACH_CHILD(child, tree, parent)
        tree->marks[child->action] += tree->marks[child->action] == unborn;
    for (int32_t i = count; i--;) {
        if (tree->marks[thinker->actions[i]] != unborn)
            continue;
        tree->marks[thinker->actions[i]]++;
        Node *child = &tree->nodes[tree->node_count];
        memset(child, 0, sizeof *child);
        child->action = thinker->actions[i];
        child->next_sibling = parent->first_child;
        child->prior = is_judged ? thinker->probabilities[i] : 1 / (float)count;
        parent->first_child = tree->node_count++;
    }
    return WITS_OK;
}

WitsStatus wits_enter_child(SampleTree *tree, WitsThinker *thinker, int32_t child, int32_t player,
                            WitsError *error) {
    tree->path[tree->last].player = player;
    tree->path[++tree->last].node = child;
    return wits_extend_sample(thinker, &tree->sample, tree->nodes[child].action, error);
}
