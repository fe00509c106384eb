#include "games/freecell/tree.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    FIRST_SLOTS = 4096
};

void wits_tree_free(Tree *tree) {
    free(tree->nodes);
    free(tree->slots);
    free(tree->queue);
    *tree = (Tree){0};
}

void wits_tree_clear(Tree *tree) {
    free(tree->slots);
    tree->slots = NULL;
    tree->count = tree->slot_count = tree->queued = 0;
}

static bool grow_table(Tree *tree) {
    if (tree->slot_count > INT32_MAX / 4)
        return false;
    int32_t count = WITS_MAX(4 * tree->slot_count, FIRST_SLOTS);
    Slot *slots = wits_allocate((size_t)count, sizeof *slots);
    if (!slots)
        return false;
    uint32_t mask = (uint32_t)count - 1;
    for (int32_t i = 0; i < tree->slot_count; i++) {
        if (!tree->slots[i].node)
            continue;
        uint32_t at = tree->slots[i].hash & mask;
        while (slots[at].node)
            at = (at + 1) & mask;
        slots[at] = tree->slots[i];
    }
    free(tree->slots);
    tree->slots = slots;
    tree->slot_count = count;
    return true;
}

bool wits_tree_reserve(Tree *tree, int32_t more) {
    return WITS_RESERVE(tree->nodes, tree->capacity, tree->count + more) &&
           WITS_RESERVE(tree->queue, tree->queue_capacity, tree->queued + more) &&
           (tree->count + more <= tree->slot_count / 2 || grow_table(tree));
}

bool wits_tree_add(Tree *tree, const Node *node) {
    uint32_t hash = (uint32_t)wits_freecell_hash(&node->board);
    uint32_t mask = (uint32_t)tree->slot_count - 1, at = hash & mask;
    for (; tree->slots[at].node; at = (at + 1) & mask) {
        Node *known = &tree->nodes[tree->slots[at].node - 1];
        if (tree->slots[at].hash == hash && !memcmp(known->board.under, node->board.under, CARDS)) {
            if (node->depth < known->depth)
                *known = *node;
            return false;
        }
    }
    tree->nodes[tree->count++] = *node;
    tree->slots[at] = (Slot){hash, tree->count};
    return true;
}

static void sift_up(uint64_t *heap, int32_t at, uint64_t entry) {
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

void wits_tree_queue(Tree *tree, uint32_t priority) {
    sift_up(tree->queue, tree->queued++, (uint64_t)priority << 32 | ~(uint32_t)(tree->count - 1));
}

int32_t wits_tree_take(Tree *tree) {
    uint64_t *heap = tree->queue, first = heap[0];
    int32_t at = 0, last = --tree->queued;
    for (int32_t child; (child = 2 * at + 1) < last; at = child) {
        child += child + 1 < last && heap[child + 1] < heap[child];
        heap[at] = heap[child];
    }
    sift_up(heap, at, heap[last]);
    return (int32_t)~(uint32_t)first;
}
