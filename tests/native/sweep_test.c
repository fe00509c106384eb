/// A sweep walks just as the plain reference does.
#include "check.h"
#include "plain_learner.h"

enum {
    WIDTH = 37,
    HEIGHT = 29,
    LEARNERS = 48,
};

static WitsAlgorithm draw_learner(WitsRandom *random, int32_t number) {
    static const char *const operators[] = {"min", "mean", "median", "max"};
    char text[WITS_MAX_ALGORITHM_TEXT];
    // Whole weights make ties, and heavy ones take estimates to their ceiling.
    snprintf(text, sizeof text, "lrta:w=%d,wc=%d.%d,b=0.%d9,lop=%s,da=%d,expendable=%d",
             number < 16 ? 1 : 1 + below(random, 99), 1 + below(random, 3), 5 * below(random, 2),
             below(random, 10), operators[number % 4], number / 4 % 2, number / 8 % 2);
    WitsAlgorithm algorithm;
    OK(wits_algorithm_parse(text, &algorithm, NULL));
    return algorithm;
}

static int32_t compare(uint64_t seed) {
    WitsRandom random = {seed}, ties = {seed};
    WitsGrid *grid = scattered_grid(&random, (WitsRect){0, 0, WIDTH, HEIGHT}, below(&random, 450));
    OK(wits_grid_update_regions(grid, NULL));
    uint8_t solid[WIDTH * HEIGHT];
    wits_grid_read_cells(grid, solid, NULL);
    WitsAlgorithm algorithms[LEARNERS];
    for (int32_t i = 0; i < LEARNERS; i++)
        algorithms[i] = draw_learner(&random, i);

    WitsTrip trip = {.start = random_cell(&random, grid), .work_per_move = 1};
    trip.goal = random_cell(&random, grid);
    WitsSearch *search = wits_search_create(grid);
    WitsQuery query = wits_default_query(trip.start, trip.goal);
    trip.optimal_cost = wits_search_find(search, &query).cost;
    wits_search_destroy(search);

    WitsWalk walks[LEARNERS], expected[LEARNERS];
    OK(wits_sweep(grid, algorithms, LEARNERS, &trip, 1, 0, seed, walks, NULL));
    wits_grid_destroy(grid);
    if (trip.optimal_cost == 0)
        return 0;
    CHECK(plain_sweep(solid, WIDTH, HEIGHT, algorithms, LEARNERS, &trip, 1, below(&ties, 8),
                      expected));
    for (int32_t i = 0; i < LEARNERS; i++) {
        CHECK(walks[i].status == expected[i].status && walks[i].cost == expected[i].cost);
        CHECK(walks[i].moves == expected[i].moves && walks[i].work == expected[i].work);
        CHECK(walks[i].cell.x == expected[i].cell.x && walks[i].cell.y == expected[i].cell.y);
    }
    return 1;
}

int main(void) {
    int32_t compared = 0;
    for (uint64_t seed = 0; seed < 150; seed++)
        compared += compare(seed);
    CHECK(compared > 50);
    return 0;
}
