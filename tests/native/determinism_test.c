/// One digest of many walks. Lockstep games need it to be equal on every platform, so a
/// change to it is a change to the rules.
#include <inttypes.h>

#include "check.h"

static void digest(WitsRandom *hash, uint64_t value) {
    hash->state ^= value;
    hash->state = wits_random_next(hash);
}

static void digest_walks(WitsRandom *hash, bool weighted) {
    WitsRandom random = {7};
    WitsGrid *grid = scattered_grid(&random, (WitsRect){-9, 4, 130, 70}, 2200);
    for (int32_t i = 0; weighted && i < 900; i++)
        wits_grid_set_weight(grid, random_cell(&random, grid), 0.3f * (float)(1 + i % 9), NULL);
    OK(wits_grid_update_regions(grid, NULL));
    WitsAgent *agent = wits_agent_create(grid);
    for (int32_t i = 0; i < 100; i++) {
        WitsAlgorithm algorithm = algorithm_number(i);
        WitsCell start = random_cell(&random, grid), goal = random_cell(&random, grid);
        WitsWalk walk = wits_agent_send(agent, &algorithm, start, goal, (uint64_t)i);
        while (walk.status == WITS_PATH_IN_PROGRESS && walk.moves < 3000) {
            walk = wits_agent_step(agent, 8);
            digest(hash, (uint64_t)(walk.cell.x + 1000 * walk.cell.y + 1000000 * walk.work));
        }
        digest(hash, (uint64_t)(walk.cost * 0x1p30));
    }
    wits_agent_destroy(agent);
    wits_grid_destroy(grid);
}

int main(void) {
    WitsRandom hash = {0};
    digest_walks(&hash, false);
    digest_walks(&hash, true);
    printf("%" PRIx64 "\n", hash.state);
    CHECK(hash.state == UINT64_C(0x521671ef176ba875));
    return 0;
}
