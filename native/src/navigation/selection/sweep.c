#include "wits/sweep.h"

#include "base/error.h"
#include "navigation/agents/agent.h"
#include "navigation/selection/stepper.h"

enum {
    /// A learner makes about this many moves for each unit of a trip's optimal cost, at best,
    MOVES_PER_COST = 10,
    /// and the stepper saves on each of them about what it spends on this many cells of a trip.
    CELLS_PER_MOVE = 25,
};

static bool is_worth_stepping(const WitsGrid *grid, const WitsTrip *trip, int32_t learners) {
    return wits_stepper_suits(grid) && !same_cell(trip->start, trip->goal) &&
           learners * trip->optimal_cost * MOVES_PER_COST * CELLS_PER_MOVE >=
               (double)rect_area(grid->bounds) &&
           grid->regions.exact &&
           wits_check_trip(grid, NULL, trip->start, trip->goal) == WITS_PATH_IN_PROGRESS;
}

/// The algorithm that really walks a trip.
static WitsAlgorithm in_effect(const WitsAlgorithm *algorithm, const WitsGrid *grid,
                               const WitsTrip *trip) {
    WitsAlgorithm in_fog = wits_algorithm_in_fog(algorithm, trip->sight);
    return wits_algorithm_resolve(&in_fog, grid);
}

/// The first algorithm that comes to the same on this trip as the one at `index`.
static int32_t first_alike(const WitsAlgorithm *algorithms, int32_t index, const WitsGrid *grid,
                           const WitsTrip *trip) {
    WitsAlgorithm own = in_effect(&algorithms[index], grid, trip);
    for (int32_t i = 0; i < index; i++) {
        WitsAlgorithm other = in_effect(&algorithms[i], grid, trip);
        if (wits_same_algorithm(&own, &other))
            return i;
    }
    return index;
}

WitsStatus wits_sweep(const WitsGrid *grid, const WitsAlgorithm *algorithms,
                      int32_t algorithm_count, const WitsTrip *trips, int32_t trip_count,
                      int64_t max_work, uint64_t seed, WitsWalk *walks, WitsError *error) {
    int32_t learners = 0;
    for (int32_t i = 0; i < algorithm_count; i++)
        learners += algorithms[i].kind == WITS_ALGORITHM_LRTA;
    WitsAgent *agent = wits_agent_create(grid);
    Stepper *stepper = NULL;
    bool has_memory = agent;
    for (int32_t t = 0; t < trip_count && has_memory; t++, walks += algorithm_count) {
        bool is_stepped = learners && is_worth_stepping(grid, &trips[t], learners) &&
                          (stepper || (stepper = wits_stepper_create(grid, seed)));
        if (is_stepped)
            wits_stepper_aim(stepper, &trips[t]);
        for (int32_t i = 0; i < algorithm_count && has_memory; i++) {
            bool is_learner = algorithms[i].kind == WITS_ALGORITHM_LRTA;
            int32_t alike = is_learner ? i : first_alike(algorithms, i, grid, &trips[t]);
            agent->max_work = is_learner ? 0 : max_work;
            if (alike < i)
                walks[i] = walks[alike];
            else if (is_learner && is_stepped)
                walks[i] = wits_stepper_walk(stepper, &algorithms[i]);
            else
                wits_agent_walk_many(agent, &algorithms[i], &trips[t], 1, seed, &walks[i]);
            has_memory = walks[i].status != WITS_PATH_NO_MEMORY;
        }
    }
    wits_stepper_destroy(stepper);
    wits_agent_destroy(agent);
    return has_memory ? WITS_OK : wits_no_memory(error);
}
