/// Where fighters can walk in a turn, and what they could strike from there.
///
/// When memory runs out a search ends early, which leaves a unit fewer places to choose from.
#include "battles/field/tactics.h"

/// The cells around a walker that others make special, by where its own top left cell would be.
typedef struct Surroundings {
    Patch blocked;    ///< By enemies.
    Patch controlled; ///< Next to enemies, where a walk must end.
    Patch taken;      ///< By allies, who can be crossed.
} Surroundings;

static void mark_around(const Battlefield *field, Patch *patch, Site site, int32_t size,
                        int32_t walker_size, int32_t margin) {
    for (int32_t y = 1 - walker_size - margin; y < size + margin; y++) {
        for (int32_t x = 1 - walker_size - margin; x < size + margin; x++) {
            int32_t dx = x >= size ? 1 : -(x <= -walker_size),
                    dy = y >= size ? 1 : -(y <= -walker_size);
            if (field->distances[dy + WITS_MAX_RANGE][dx + WITS_MAX_RANGE] <= margin)
                patch_add(patch, (WitsCell){site.point.x + x, site.point.y + y});
        }
    }
}

static void survey(const WitsBattle *battle, const Fighter *walker, Surroundings *around) {
    const Battlefield *field = battle->tactics->field;
    around->blocked = around->controlled = around->taken =
        (Patch){.centre = site_of_fighter(battle, walker).point};
    FOR_EACH_FIGHTER(other, battle) {
        if (other == walker || !is_standing(other))
            continue;
        bool is_enemy = other->unit.team != walker->unit.team;
        Site site = site_of_fighter(battle, other);
        mark_around(field, is_enemy ? &around->blocked : &around->taken, site, other->unit.size,
                    walker->unit.size, 0);
        if (is_enemy && battle->scenario->rules.has_zones_of_control && can_act(other))
            mark_around(field, &around->controlled, site, other->unit.size, walker->unit.size, 1);
    }
}

/// Dijkstra's algorithm, as far as the walker's movement points go. With no `around`, it takes the
/// walker to be alone. Calls `visit` for each cell, cheapest first.
WITS_INLINE void flood(WitsBattle *battle, const Fighter *walker, const Surroundings *around,
                       Frontier *frontier,
                       void (*visit)(WitsBattle *, const Fighter *, Site, int32_t)) {
    const Battlefield *field = battle->tactics->field;
    const WitsGrid *view = kit_of(battle, walker)->view;
    Site start = site_of_fighter(battle, walker);
    double most = walker->unit.stats[WITS_STAT_MOVE] * COST_SLACK;
    if (!wits_frontier_reset(frontier))
        return;
    frontier_push(frontier, frontier_offer(frontier, grid_pack(view, start.cell), 0, 0, EAST), 0,
                  0);
    for (int32_t node;
         frontier_reserve(frontier, DIRECTION_COUNT) && (node = frontier_pop(frontier));) {
        Node from = frontier->nodes[node];
        Site site = site_of(field, grid_cell(view, from.packed));
        if (!around || !patch_has(&around->taken, site.point))
            visit(battle, walker, site, node);
        if (from.cost + (double)view->lightest > most ||
            (around && from.parent && patch_has(&around->controlled, site.point)))
            continue;
        for (uint32_t moves = grid_moves(view, from.packed); moves; moves &= moves - 1) {
            Direction direction = (Direction)wits_lowest_bit(moves);
            PackedCell packed = packed_step(from.packed, direction);
            Site next = site_of(field, grid_cell(view, packed));
            double cost = from.cost + grid_step_cost(view, direction, packed);
            if (cost > most || distance_between(field, start, next) > WITS_MAX_RANGE ||
                (around && patch_has(&around->blocked, next.point)))
                continue;
            int32_t reached = frontier_offer(frontier, packed, cost, node, direction);
            if (reached)
                frontier_push(frontier, reached, cost, 0);
        }
    }
}

static void add_danger(WitsBattle *battle, const Fighter *fighter, Site anchor, int32_t node) {
    (void)node;
    const Battlefield *field = battle->tactics->field;
    const Kit *kit = kit_of(battle, fighter);
    Patch *patch = &battle->tactics->dangers[index_of(battle, fighter)].patch;
    for (int32_t part = 0; part < fighter->unit.size * fighter->unit.size; part++) {
        Site from = part_of(anchor, fighter->unit.size, part);
        const atomic_uint_least32_t *sight = kit->needs_sight ? sight_from(field, from) : NULL;
        int32_t shift = from.point.x - patch->centre.x + PATCH_SIDE / 2 - 1 - WITS_MAX_RANGE;
        uint64_t *row = patch->rows + from.point.y - patch->centre.y + PATCH_SIDE / 2 - 1;
        for (int32_t dy = -kit->strike_range; dy <= kit->strike_range; dy++) {
            uint64_t seen =
                sight ? atomic_load_explicit(&sight[dy], memory_order_relaxed) : UINT32_MAX;
            row[dy] |= (seen & field->discs[kit->strike_range][dy + WITS_MAX_RANGE]) << shift;
        }
    }
}

void wits_refresh_danger(WitsBattle *battle, const Fighter *fighter, int64_t *work) {
    Tactics *tactics = battle->tactics;
    Danger *danger = &tactics->dangers[index_of(battle, fighter)];
    double move = fighter->unit.stats[WITS_STAT_MOVE];
    if (!is_standing(fighter) ||
        (danger->is_known && same_cell(danger->from, fighter->unit.cell) && danger->move == move))
        return;
    *danger = (Danger){
        {.centre = site_of_fighter(battle, fighter).point}, fighter->unit.cell, move, true};
    if (!kit_of(battle, fighter)->strike_range)
        return;
    Frontier *frontier = &tactics->glance;
    flood(battle, fighter, NULL, frontier, add_danger);
    *work -= frontier->node_count;
}

static void add_place(WitsBattle *battle, const Fighter *fighter, Site site, int32_t node) {
    (void)fighter;
    Tactics *tactics = battle->tactics;
    if (!WITS_RESERVE(tactics->places, tactics->place_capacity, tactics->place_count + 1))
        return;
    Node *reached = &tactics->reach.nodes[node];
    tactics->places[tactics->place_count++] =
        (Place){.site = site, .node = node, .cost = reached->cost};
    reached->mark = tactics->place_count;
}

void wits_find_places(WitsBattle *battle, int64_t *work) {
    Tactics *tactics = battle->tactics;
    const Fighter *actor = actor_of(battle);
    Surroundings around;
    survey(battle, actor, &around);
    tactics->place_count = 0;
    flood(battle, actor, &around, &tactics->reach, add_place);
    if (!tactics->place_count)
        tactics->places[tactics->place_count++] = (Place){.site = site_of_fighter(battle, actor)};
    *work -= tactics->reach.node_count;
}

const Place *wits_place_at(const WitsBattle *battle, WitsCell cell) {
    const Tactics *tactics = battle->tactics;
    // A copy has its turn's candidates, but none of the places that they came from.
    if (!tactics || battle->state.actor < 0 || tactics->stage <= STAGE_REACH ||
        !tactics->place_count || !rect_contains(tactics->field->grid->bounds, cell))
        return NULL;
    return same_cell(cell, tactics->places[0].site.cell)
               ? tactics->places
               : place_of_cell(tactics, grid_pack(tactics->field->grid, cell));
}

int32_t wits_battle_destinations(const WitsBattle *battle, WitsDestination *destinations) {
    const Tactics *tactics = battle->tactics;
    int32_t count = tactics && battle->candidate_count ? tactics->place_count : 0;
    for (int32_t i = 0; destinations && i < count; i++)
        destinations[i] = (WitsDestination){tactics->places[i].site.cell, tactics->places[i].cost};
    return count;
}

int32_t wits_battle_path_to(const WitsBattle *battle, WitsCell destination, WitsCell *cells) {
    const Place *place = wits_place_at(battle, destination);
    if (!place)
        return 0;
    const Node *nodes = battle->tactics->reach.nodes;
    int32_t count = 0;
    for (int32_t node = place->node; node; node = nodes[node].parent)
        count++;
    for (int32_t node = place->node, at = count; cells && node; node = nodes[node].parent)
        cells[--at] = grid_cell(battle->tactics->field->grid, nodes[node].packed);
    return count;
}

double wits_battle_threat(WitsBattle *battle, int32_t team, WitsCell cell) {
    double threat = 0;
    if (!battle->tactics || !rect_contains(battle->tactics->field->grid->bounds, cell))
        return threat;
    FOR_EACH_FIGHTER(enemy, battle) {
        wits_refresh_danger(battle, enemy, &(int64_t){0});
        if (enemy->unit.team != team && can_act(enemy) &&
            endangers(battle, enemy, site_of(battle->tactics->field, cell), 1))
            threat += enemy->profile.threat;
    }
    return threat;
}
