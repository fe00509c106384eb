/// `flow`: following a flow field, and mending it where an edit has cut it.
#include <math.h>

#include "navigation/agents/agent.h"

enum {
    FOLLOW_TICKS = 2,
    RAISE_TICKS = EXPANSION_TICKS,
    MOST_FIELDS_FOR_A_GOAL = 4,
};

static void reach(Field *field, PackedCell packed, double cost, int32_t parent,
                  Direction direction) {
    int32_t node = frontier_offer(&field->frontier, packed, cost, parent, direction);
    if (node)
        frontier_push(&field->frontier, node, cost,
                      field->estimate_scale * grid_span(field->grid, packed, field->focus));
}

static double step_cost(const Field *field, PackedCell from, Direction direction) {
    const WitsGrid *grid = field->grid;
    double weight = grid_weight(grid, packed_step(from, direction));
    return step_length_with(field->custom_length, grid, grid_cell(grid, from), direction) *
           WITS_MIN(weight, HEAVIEST_WEIGHT);
}

static bool restart(Field *field, PackedCell focus) {
    field->focus = focus;
    field->estimate_scale = field->custom_length.step_length ? 0 : (double)field->grid->lightest;
    field->edits = field->grid->edits;
    field->cut.count = field->raised_count = 0;
    wits_frontier_free(&field->frontier);
    if (!wits_frontier_reset(&field->frontier))
        return false;
    reach(field, field->goal, 0, 0, EAST);
    return true;
}

static void list_nodes(Field *field, int32_t nodes) {
    if (field->list)
        field->list->nodes += nodes - field->listed_nodes;
    field->listed_nodes = nodes;
}

void wits_field_enlist(Field *field, Fields *fields) {
    field->list = fields;
    fields->count++;
    field->link = &fields->first;
    if ((field->next = fields->first))
        field->next->link = &field->next;
    fields->first = field;
    list_nodes(field, field->frontier.node_count);
}

/// A restored count may lie before the grid's first, and wrap round, so it is ages that compare.
static uint64_t age_of(const Field *field) {
    return field->grid->edits - field->edits;
}

/// The order of a list is not saved, so it decides nothing.
static bool is_newer(const Field *a, const Field *b) {
    return age_of(a) != age_of(b) ? age_of(a) < age_of(b) : a->listed_nodes > b->listed_nodes;
}

Field *wits_field_join(Fields *fields, const WitsGrid *grid, CustomLength custom_length,
                       PackedCell goal, PackedCell from, uint64_t since) {
    Field *field = NULL;
    int32_t count = 0;
    for (Field *each = fields ? fields->first : NULL; each; each = each->next)
        if (each->grid == grid && each->goal == goal && each->layouts == grid->layouts &&
            (!count++ || is_newer(each, field)))
            field = each;
    if (field &&
        (!since || age_of(field) <= grid->edits - since || count >= MOST_FIELDS_FOR_A_GOAL)) {
        field->users++;
        return field;
    }
    if (!(field = wits_allocate(1, sizeof *field)))
        return NULL;
    *field = (Field){.grid = grid,
                     .custom_length = custom_length,
                     .goal = goal,
                     .layouts = grid->layouts,
                     .users = 1};
    if (!restart(field, from)) {
        wits_field_leave(field);
        return NULL;
    }
    if (fields)
        wits_field_enlist(field, fields);
    return field;
}

void wits_field_leave(Field *field) {
    if (!field || --field->users)
        return;
    list_nodes(field, 0);
    if (field->list) {
        field->list->count--;
        if ((*field->link = field->next))
            field->next->link = field->link;
    }
    wits_frontier_free(&field->frontier);
    free(field->cut.items);
    free(field);
}

static Node *node_at(const Field *field, PackedCell packed) {
    int32_t number = table_get(&field->frontier.table, packed);
    return number ? &field->frontier.nodes[number] : NULL;
}

static bool is_settled(const Node *node) {
    return node && node->expanded;
}

static bool cut(Field *field, Node *node) {
    *node = (Node){.cost = INFINITY, .packed = node->packed};
    return append_cell(&field->cut, node->packed);
}

/// Cuts the nodes that led through one that has been cut.
static bool cut_children(Field *field, PackedCell packed) {
    int32_t parent = table_get(&field->frontier.table, packed);
    for (Direction side = 0; side < DIRECTION_COUNT; side++) {
        Node *child = node_at(field, packed_step(packed, side));
        if (child && child->parent == parent && !cut(field, child))
            return false;
    }
    return true;
}

/// Offers a node that was cut its ways through the neighbours that were not.
static void reconnect(Field *field, PackedCell packed) {
    const WitsGrid *grid = field->grid;
    for (uint32_t moves = grid_is_open(grid, packed) ? grid_moves(grid, packed) : 0; moves;
         moves &= moves - 1) {
        Direction direction = (Direction)wits_lowest_bit(moves);
        const Node *next = node_at(field, packed_step(packed, direction));
        if (is_settled(next))
            reach(field, packed, next->cost + step_cost(field, packed, direction),
                  (int32_t)(next - field->frontier.nodes), direction);
    }
}

/// Whether an entry was queued before its node was cut.
static bool is_outdated(const Field *field, QueueEntry entry) {
    const Node *node = &field->frontier.nodes[entry_node(entry)];
    double total =
        node->cost + field->estimate_scale * grid_span(field->grid, node->packed, field->focus);
    return node->expanded || memcmp(&total, &entry.priority, sizeof total) != 0;
}

/// False if every cell with a way to the goal has been settled.
static bool settle_next(Field *field, int64_t *ticks) {
    Frontier *frontier = &field->frontier;
    QueueEntry entry;
    do {
        if (queue_is_empty(frontier))
            return false;
    } while (is_outdated(field, entry = queue_take_best(frontier)));
    int32_t node = entry_node(entry);
    frontier->nodes[node].expanded = true;
    *ticks -= EXPANSION_TICKS;
    Node to = frontier->nodes[node];
    uint32_t arrivals =
        grid_is_open(field->grid, to.packed) ? grid_arrivals(field->grid, to.packed) : 0;
    for (; arrivals; arrivals &= arrivals - 1) {
        Direction side = (Direction)wits_lowest_bit(arrivals);
        PackedCell from = packed_step(to.packed, side);
        // A script's step length is slow to ask for.
        if (!field->custom_length.step_length || !is_settled(node_at(field, from)))
            reach(field, from, to.cost + step_cost(field, from, opposite(side)), node,
                  opposite(side));
    }
    return true;
}

/// Does one act of mending or searching. DECISION_WAIT means that there may be more to do.
static Decision work_on(Field *field, int64_t *ticks) {
    if (!frontier_reserve(&field->frontier, DIRECTION_COUNT))
        return DECISION_NO_MEMORY;
    if (field->raised_count < field->cut.count) {
        *ticks -= RAISE_TICKS;
        bool has_memory = cut_children(field, field->cut.items[field->raised_count++]);
        return has_memory ? DECISION_WAIT : DECISION_NO_MEMORY;
    }
    if (field->cut.count) {
        *ticks -= RAISE_TICKS;
        reconnect(field, field->cut.items[field->raised_count = --field->cut.count]);
        return DECISION_WAIT;
    }
    if (settle_next(field, ticks))
        return DECISION_WAIT;
    return DECISION_NO_WAY;
}

static Decision decide(WitsAgent *agent, int64_t *ticks, bool may_move) {
    (void)may_move;
    if (!agent->field)
        agent->field = wits_field_join(agent->shared_fields, agent->grid, agent->custom_length,
                                       agent->goal, agent->at, agent->field_since);
    Field *field = agent->field;
    Decision decision = field ? DECISION_WAIT : DECISION_NO_MEMORY;
    while (decision == DECISION_WAIT) {
        // Until a cut has spread, a settled node may still lead into it, which its agent will find.
        Node *here = node_at(field, agent->at);
        if (is_settled(here) && grid_can_step(agent->grid, agent->at, here->direction)) {
            agent->debt += FOLLOW_TICKS;
            return here->direction;
        }
        if (*ticks < EXPANSION_TICKS)
            break;
        if (is_settled(here) && !cut(field, here))
            return DECISION_NO_MEMORY;
        decision = work_on(field, ticks);
        // A way may have opened among the cells that were settled before.
        if (decision == DECISION_NO_WAY && field->edits != agent->grid->edits &&
            wits_agent_has_way(agent))
            decision = restart(field, agent->at) ? DECISION_WAIT : DECISION_NO_MEMORY;
        list_nodes(field, field->frontier.node_count);
    }
    return decision;
}

const Strategy WITS_FLOWING = {.decide = decide, .memory = KEEPS_FIELD};
