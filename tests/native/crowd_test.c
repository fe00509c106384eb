/// A crowd under random orders and edits keeps its promises.
#include "check.h"

enum {
    MEMBERS = 40,
    BUDGET = 90
};

static void handles_of_removed_members_are_refused(void) {
    WitsGrid *grid = scattered_grid(NULL, (WitsRect){0, 0, 4, 4}, 0);
    WitsCrowd *crowd = wits_crowd_create(grid);
    WitsMemberId old, reused;
    WitsMember member;
    OK(wits_crowd_add(crowd, (WitsCell){0, 0}, 1, &old, NULL));
    OK(wits_crowd_remove(crowd, old, NULL));
    OK(wits_crowd_add(crowd, (WitsCell){1, 1}, 1, &reused, NULL));
    CHECK((uint32_t)old == (uint32_t)reused);
    CHECK(wits_crowd_member(crowd, old, &member, NULL) == WITS_INVALID);
    CHECK(wits_crowd_remove(crowd, 0, NULL) == WITS_INVALID);
    CHECK(wits_crowd_advance(crowd, reused, 1, NULL) == WITS_INVALID);
    wits_crowd_destroy(crowd);
    wits_grid_destroy(grid);
}

static void a_crowd_stops_growing_at_its_limit(void) {
    WitsGrid *grid = scattered_grid(NULL, (WitsRect){0, 0, 1, 1}, 0);
    WitsCrowd *crowd = wits_crowd_create(grid);
    WitsMemberId id;
    WitsError error;
    int32_t count = 0;
    while (wits_crowd_add(crowd, (WitsCell){0, 0}, 1, &id, &error) == WITS_OK)
        count++;
    CHECK(count == WITS_MAX_CROWD && strstr(error.message, "1000000"));
    wits_crowd_destroy(crowd);
    wits_grid_destroy(grid);
}

static void meddle(WitsRandom *random, WitsGrid *grid, WitsCrowd *crowd, WitsMemberId *id) {
    WitsCell cell = random_cell(random, grid);
    WitsAlgorithm algorithm = algorithm_number(below(random, 5));
    switch (below(random, 200)) {
    case 0:
        OK(wits_grid_resize(grid, (WitsRect){-3, -3, 20 + below(random, 60), 15}, true, NULL));
        break;
    case 1: OK(wits_grid_set_moves(grid, below(random, 4), below(random, 4), NULL)); break;
    case 2: wits_grid_fill_solid(grid, (WitsRect){cell.x, cell.y, 70, 2}, false); break;
    case 3: wits_grid_set_weight(grid, cell, (float)(1 + below(random, 4)), NULL); break;
    case 4: OK(wits_crowd_place(crowd, *id, cell, NULL)); break;
    case 5:
        OK(wits_crowd_remove(crowd, *id, NULL));
        OK(wits_crowd_add(crowd, cell, 9, id, NULL));
        break;
    default:
        wits_grid_set_solid(grid, random_cell(random, grid), below(random, 4) == 0, NULL);
        WitsMember member;
        OK(wits_crowd_member(crowd, *id, &member, NULL));
        if (below(random, 2) && member.algorithm >= 0) { // A moving target.
            cell = (WitsCell){member.goal.x + 1, member.goal.y};
            algorithm = *wits_crowd_algorithm(crowd, member.algorithm);
        }
        OK(wits_crowd_send(crowd, *id, cell, &algorithm, NULL));
    }
}

/// Steps once. Members are slow enough to pass one cell at most.
static int32_t step_and_check(WitsGrid *grid, WitsCrowd *crowd, const WitsMemberId *ids) {
    WitsMember before[MEMBERS], after;
    WitsCrowdFrame frame;
    for (int32_t i = 0; i < MEMBERS; i++)
        OK(wits_crowd_member(crowd, ids[i], &before[i], NULL));
    OK(wits_crowd_step(crowd, 0.1, &frame, NULL));
    CHECK(frame.work <= BUDGET);
    for (int32_t i = 0; i < MEMBERS; i++) {
        OK(wits_crowd_member(crowd, ids[i], &after, NULL));
        bool moved = memcmp(&after.cell, &before[i].cell, sizeof after.cell);
        CHECK(!moved || !wits_grid_is_solid(grid, after.cell));
        if (before[i].status != WITS_PATH_IN_PROGRESS || after.status != WITS_PATH_FOUND)
            continue;
        CHECK(after.cell.x == after.goal.x && after.cell.y == after.goal.y);
    }
    return frame.walking;
}

static void chaos_breaks_no_promise(uint64_t seed) {
    WitsRandom random = {seed};
    WitsGrid *grid = scattered_grid(&random, (WitsRect){-3, -3, 66, 15}, 200);
    WitsCrowd *crowd = wits_crowd_create(grid);
    OK(wits_crowd_configure(crowd, &(WitsCrowdSettings){BUDGET, 1 + below(&random, 20), seed},
                            NULL));
    WitsMemberId ids[MEMBERS];
    for (int32_t i = 0; i < MEMBERS; i++)
        OK(wits_crowd_add(crowd, random_cell(&random, grid), 9, &ids[i], NULL));
    for (int32_t frame = 0; frame < 1500; frame++) {
        meddle(&random, grid, crowd, &ids[below(&random, MEMBERS)]);
        step_and_check(grid, crowd, ids);
    }
    for (int32_t frame = 0; step_and_check(grid, crowd, ids); frame++)
        CHECK(frame < 100000);
    wits_crowd_destroy(crowd);
    wits_grid_destroy(grid);
}

int main(void) {
    handles_of_removed_members_are_refused();
    a_crowd_stops_growing_at_its_limit();
    for (uint64_t seed = 0; seed < 30; seed++)
        chaos_breaks_no_promise(seed);
    return 0;
}
