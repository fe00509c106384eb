/// How far the acting unit's places are from its enemies and from objectives, by real paths.
///
/// Both searches run backward from their goals. Objectives stand still, so theirs is made once for
/// the whole map. The one from enemies is drawn toward the unit, and ends once it has every place.
#include "battles/field/tactics.h"

/// No path counts as longer.
#define FAR (4.0 * WITS_MAX_BATTLE_SIDE)

/// A search toward `focus` or, with 0, in every direction.
typedef struct Spread {
    Frontier *frontier;
    const WitsGrid *view;
    PackedCell focus;
} Spread;

WITS_INLINE void offer_way(Spread spread, PackedCell packed, double cost) {
    int32_t node = frontier_offer(spread.frontier, packed, cost, 0, EAST);
    if (node)
        frontier_push(spread.frontier, node, cost,
                      spread.focus ? grid_estimate(spread.view, packed, spread.focus) : 0);
}

/// Starts from each cell on which a unit would cover a square goal or, with a margin, touch it.
static void seed(Spread spread, WitsCell goal, int32_t size, int32_t margin) {
    const WitsGrid *view = spread.view;
    Area corner = {grid_pack(view, goal), grid_pack(view, goal)};
    Area covering = grow_area(view, corner, view->views.unit_size - 1, size - 1);
    Area touching = grow_area(view, covering, margin, margin);
    FOR_EACH_CELL(packed, touching)
    if (grid_is_open(view, packed) &&
        (!spread.focus || wits_regions_may_connect(view, packed, spread.focus)) &&
        frontier_reserve(spread.frontier, 1))
        offer_way(spread, packed, grid_span(view, packed, nearest_in(covering, packed)));
}

/// Gives the next cell whose distance is known; false if there is none.
WITS_INLINE bool settle(Spread spread, Node *settled) {
    int32_t node =
        frontier_reserve(spread.frontier, DIRECTION_COUNT) ? frontier_pop(spread.frontier) : 0;
    if (!node)
        return false;
    Node to = *settled = spread.frontier->nodes[node];
    for (uint32_t sides = grid_arrivals(spread.view, to.packed); sides; sides &= sides - 1) {
        Direction side = (Direction)wits_lowest_bit(sides);
        offer_way(spread, packed_step(to.packed, side),
                  to.cost + grid_step_cost(spread.view, side, to.packed));
    }
    return true;
}

float *wits_tabulate_paths(const WitsGrid *view, const Cells *goals) {
    Frontier frontier = {0};
    Spread spread = {&frontier, view, 0};
    float *paths = wits_frontier_reset(&frontier)
                       ? wits_allocate(rect_area(view->bounds), sizeof *paths)
                       : NULL;
    for (size_t i = 0; paths && i < rect_area(view->bounds); i++)
        paths[i] = (float)FAR;
    for (int32_t i = 0; paths && i < goals->count; i++)
        seed(spread, goals->items[i], 1, 0);
    for (Node node; paths && settle(spread, &node);)
        paths[grid_index(view, node.packed)] = (float)WITS_MIN(node.cost, FAR);
    wits_frontier_free(&frontier);
    return paths;
}

/// Where no path leads to an objective, a unit that can shoot may still want to be near it.
static double objective_path(const WitsBattle *battle, int32_t team, Site site) {
    const Battlefield *field = battle->tactics->field;
    int32_t side = side_of(battle, team);
    const float *paths = kit_of(battle, actor_of(battle))->objective_paths[side];
    double path = paths ? (double)paths[field_index(field, site.cell)] : 0;
    return path < FAR
               ? path
               : distance_between(field, site, site_of(field, field->objective_centres[side]));
}

/// Gives each place the straight distance to an enemy, which stands where no path is found.
static void begin(WitsBattle *battle, Spread spread) {
    Tactics *tactics = battle->tactics;
    int32_t team = actor_of(battle)->unit.team;
    bool has_memory = wits_frontier_reset(spread.frontier);
    FOR_EACH_FIGHTER(other, battle)
        if (has_memory && other->unit.team != team && is_standing(other))
            seed(spread, other->unit.cell, other->unit.size, 1);
    for (Place *place = tactics->places; place < tactics->places + tactics->place_count; place++) {
        place->paths[GOAL_ENEMY] = place->enemy_distance;
        place->paths[GOAL_OBJECTIVE] = objective_path(battle, team, place->site);
        place->paths[GOAL_RIVAL_OBJECTIVE] = objective_path(battle, 1 - team, place->site);
    }
    tactics->unsettled = tactics->place_count;
}

bool wits_measure_paths(WitsBattle *battle, int64_t *work) {
    Tactics *tactics = battle->tactics;
    const WitsGrid *view = kit_of(battle, actor_of(battle))->view;
    Spread spread = {&tactics->spread, view, grid_pack(view, actor_of(battle)->unit.cell)};
    if (!tactics->unsettled)
        begin(battle, spread);
    for (Node node; tactics->unsettled && settle(spread, &node);) {
        Place *place = place_of_cell(tactics, node.packed);
        if (place) {
            place->paths[GOAL_ENEMY] = WITS_MIN(node.cost, FAR);
            tactics->unsettled--;
        }
        if (--*work <= 0 && tactics->unsettled)
            return false;
    }
    tactics->unsettled = 0;
    return true;
}
