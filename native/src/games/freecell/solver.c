/// Best-first search over single-card moves.
///
/// Three things are left out, and none can lose a win: a position met before, in any order of its
/// columns and cells; a move that mirrors another; and every other move while a safe one is there.
/// So an empty queue proves that the position is lost.
#include <stdlib.h>

#include "base/memory.h"
#include "games/freecell/tree.h"
#include "models/contract.h"
#include "wits/advisor.h"

enum {
    MAX_WEIGHT = 10000,
    MAX_SURPRISE = 30,
    GRADING_STATES = 5000, ///< For each attempt with fewer cells than there are.
    STATE_WORK = 10,
    MOVE_WORK = 3,
};

struct WitsFreecellSolver {
    WitsFreecellSettings settings;
    int32_t policy_work;
    WitsFreecellResult result;
    int64_t credit; ///< Work that slices have paid for and that is yet to be done.

    // A search is a series of attempts, each with `plan.cells` cells.
    bool is_guided;
    int64_t states_left;
    Tree tree;

    bool has_plan;
    Plan plan;
    int32_t *moves;
    int32_t move_capacity;
};

static WitsStatus check_policy(const WitsModel *policy, int32_t *work, WitsError *error) {
    WitsFreecell board = wits_freecell_empty();
    WitsGame *game;
    WitsAdvice advice = {0};
    WITS_TRY(wits_game_create(wits_freecell_rules(), &board, &game, error));
    WitsStatus status = wits_advisor_check(policy, game, &advice, error);
    wits_game_destroy(game);
    if (status == WITS_OK && !advice.has_policy)
        return wits_invalid(error, "the model has no policy");
    *work = advice.work;
    return status;
}

static WitsStatus check_weights(const int32_t *weights, WitsError *error) {
    for (int32_t term = 0; term < WITS_FREECELL_TERMS; term++)
        if (weights[term] < 0 || weights[term] > MAX_WEIGHT)
            return wits_invalid(error, "a weight must be from 0 to %d, not %d", MAX_WEIGHT,
                                weights[term]);
    return WITS_OK;
}

WitsStatus wits_freecell_solver_create(const WitsFreecellSettings *settings,
                                       WitsFreecellSolver **solver, WitsError *error) {
    int32_t policy_work = 0;
    *solver = NULL;
    if (settings->max_states < 1 || settings->policy_states < 1)
        return wits_invalid(error, "a limit on states must be at least 1");
    WITS_TRY(check_weights(settings->weights, error));
    WITS_TRY(check_weights(settings->policy_weights, error));
    if (settings->policy)
        WITS_TRY(check_policy(settings->policy, &policy_work, error));
    *solver = wits_allocate(1, sizeof **solver);
    if (!*solver)
        return wits_no_memory(error);
    (*solver)->settings = *settings;
    (*solver)->policy_work = policy_work;
    (*solver)->result.status = WITS_FREECELL_GAVE_UP;
    return WITS_OK;
}

void wits_freecell_solver_destroy(WitsFreecellSolver *solver) {
    if (!solver)
        return;
    wits_tree_free(&solver->tree);
    free(solver->plan.steps);
    free(solver->moves);
    free(solver);
}

/// The policy knows only the game with every cell, and a grade must not depend on a model.
static void begin_attempt(WitsFreecellSolver *solver, int32_t cells, bool is_guided) {
    const WitsFreecellSettings *settings = &solver->settings;
    solver->plan.cells = solver->result.cells = cells;
    solver->is_guided = is_guided;
    solver->states_left = cells < CELLS ? GRADING_STATES
                          : is_guided   ? settings->policy_states
                                        : settings->max_states;
    wits_tree_clear(&solver->tree);
}

void wits_freecell_solver_start(WitsFreecellSolver *solver, const WitsFreecell *board) {
    bool grades = solver->settings.grades;
    solver->result = (WitsFreecellResult){.status = WITS_FREECELL_SEARCHING};
    solver->credit = 0;
    solver->has_plan = false;
    solver->plan.start = *board;
    begin_attempt(solver, grades ? 1 : CELLS, !grades && solver->settings.policy);
}

static WitsStatus trace_plan(WitsFreecellSolver *solver, const Node *goal, WitsError *error) {
    Plan *plan = &solver->plan;
    const Node *nodes = solver->tree.nodes;
    plan->count = 0;
    for (const Node *node = goal; node->parent >= 0; node = &nodes[node->parent])
        plan->count++;
    if (!WITS_RESERVE(plan->steps, plan->capacity, plan->count) ||
        !WITS_RESERVE(solver->moves, solver->move_capacity, plan->count + CARDS))
        return wits_no_memory(error);
    int32_t left = plan->count;
    for (const Node *node = goal; node->parent >= 0; node = &nodes[node->parent])
        plan->steps[--left] = node->step;
    wits_plan_rewind(plan);
    solver->has_plan = true;
    return WITS_OK;
}

static WitsStatus add_root(WitsFreecellSolver *solver, WitsError *error) {
    Node root = {.board = solver->plan.start, .parent = -1};
    wits_freecell_settle(&root.board);
    solver->result.work += STATE_WORK;
    if (is_won(&root.board))
        return trace_plan(solver, &root, error);
    wits_tree_add(&solver->tree, &root);
    wits_tree_queue(&solver->tree, 0);
    return WITS_OK;
}

/// A move's surprise is how far its logit lies below the best move's.
static WitsStatus ask_policy(WitsFreecellSolver *solver, const WitsFreecell *board,
                             const Move *moves, int32_t count, float *surprises, WitsError *error) {
    float numbers[WITS_FREECELL_CHANNELS * WITS_FREECELL_LENGTH];
    WitsTensor input = {"observation",
                        WITS_FLOAT32,
                        4,
                        {1, WITS_FREECELL_CHANNELS, 1, WITS_FREECELL_LENGTH},
                        numbers};
    const float *logits;
    solver->result.work += solver->policy_work;
    wits_freecell_encode(board, 1, numbers);
    WITS_TRY(wits_run_for_numbers(solver->settings.policy, &input, 1, "policy", WITS_FREECELL_MOVES,
                                  &logits, error));
    for (int32_t i = 0; i < count; i++)
        surprises[i] = logits[wits_freecell_move(moves[i].from, moves[i].to)];
    float best = surprises[wits_best_score(surprises, count)];
    for (int32_t i = 0; i < count; i++)
        surprises[i] = WITS_MIN(best - surprises[i], MAX_SURPRISE);
    return WITS_OK;
}

/// Unless a card went home, only the move's own columns differ from the parent's, in `columns`.
static int32_t distance_after(const WitsFreecell *parent, const int32_t *columns, Move move,
                              const WitsFreecell *board, const int32_t *weights) {
    if (memcmp(parent->home, board->home, sizeof board->home) != 0)
        return wits_freecell_distance(board, weights);
    int32_t sum = wits_freecell_other_distance(board, weights);
    for (int32_t column = 0; column < COLUMNS; column++)
        sum += columns[column];
    if (move.from < COLUMNS)
        sum += wits_freecell_column_distance(board, move.from, weights) - columns[move.from];
    if (move.to < COLUMNS)
        sum += wits_freecell_column_distance(board, move.to, weights) - columns[move.to];
    return sum;
}

static uint32_t priority_of(const Node *node, int32_t distance, float last_surprise,
                            const int32_t *weights) {
    double sum = distance + (double)node->depth * weights[WITS_FREECELL_TERM_MOVES] +
                 (double)node->surprise * weights[WITS_FREECELL_TERM_SURPRISE] +
                 (double)last_surprise * weights[WITS_FREECELL_TERM_LAST_SURPRISE];
    return (uint32_t)WITS_MIN(sum, UINT32_MAX);
}

static WitsStatus expand(WitsFreecellSolver *solver, WitsError *error) {
    Tree *tree = &solver->tree;
    const int32_t *weights =
        solver->is_guided ? solver->settings.policy_weights : solver->settings.weights;
    int32_t index = wits_tree_take(tree), columns[COLUMNS];
    const Node *parent = &tree->nodes[index];
    Move moves[MAX_DISTINCT_MOVES];
    float surprises[MAX_DISTINCT_MOVES];
    int32_t count = wits_freecell_distinct_moves(&parent->board, solver->plan.cells, moves);
    solver->states_left--;
    solver->result.expanded++;
    solver->result.work += STATE_WORK + MOVE_WORK * count;
    if (solver->is_guided && count > 1)
        WITS_TRY(ask_policy(solver, &parent->board, moves, count, surprises, error));
    else
        memset(surprises, 0, (size_t)count * sizeof *surprises);
    for (int32_t column = 0; column < COLUMNS; column++)
        columns[column] = wits_freecell_column_distance(&parent->board, column, weights);
    for (int32_t i = 0; i < count; i++) {
        Node child = {
            parent->board, index, parent->depth + 1, parent->surprise + surprises[i], {0}};
        uint8_t card = child.board.tops[moves[i].from];
        make_move(&child.board, moves[i]);
        child.step = (Step){card, child.board.under[card]};
        wits_freecell_settle(&child.board);
        if (is_won(&child.board))
            return trace_plan(solver, &child, error);
        if (wits_tree_add(tree, &child)) {
            int32_t distance =
                distance_after(&parent->board, columns, moves[i], &child.board, weights);
            wits_tree_queue(tree, priority_of(&child, distance, surprises[i], weights));
        }
    }
    return WITS_OK;
}

static void refine_plan(WitsFreecellSolver *solver) {
    WitsFreecellResult *result = &solver->result;
    if (solver->settings.shortens && wits_plan_shorten(&solver->plan, &result->work))
        return;
    result->status = WITS_FREECELL_SOLVED;
    result->moves = solver->moves;
    result->move_count = wits_plan_moves(&solver->plan, solver->moves);
    result->work += result->move_count;
}

/// Does the smallest piece of work.
static WitsStatus advance(WitsFreecellSolver *solver, WitsError *error) {
    Tree *tree = &solver->tree;
    int32_t cells = solver->plan.cells;
    if (solver->has_plan)
        refine_plan(solver);
    else if (!wits_tree_reserve(tree, MAX_DISTINCT_MOVES))
        return wits_no_memory(error);
    else if (!tree->count)
        return add_root(solver, error);
    else if (!tree->queued && cells == CELLS)
        solver->result.status = WITS_FREECELL_UNSOLVABLE;
    else if (solver->result.expanded == solver->settings.max_states)
        solver->result.status = WITS_FREECELL_GAVE_UP;
    else if (!tree->queued || !solver->states_left)
        begin_attempt(solver, WITS_MIN(cells + 1, CELLS), false);
    else
        return expand(solver, error);
    return WITS_OK;
}

WitsStatus wits_freecell_solver_step(WitsFreecellSolver *solver, int64_t work_budget,
                                     WitsError *error) {
    WitsFreecellResult *result = &solver->result;
    if (result->status == WITS_FREECELL_SEARCHING && work_budget > 0)
        solver->credit += work_budget;
    while (result->status == WITS_FREECELL_SEARCHING && solver->credit > 0) {
        int64_t before = result->work;
        WitsStatus status = advance(solver, error);
        solver->credit -= result->work - before;
        if (status != WITS_OK) {
            result->status = WITS_FREECELL_GAVE_UP;
            return status;
        }
    }
    return WITS_OK;
}

WitsFreecellResult wits_freecell_solver_result(const WitsFreecellSolver *solver) {
    return solver->result;
}
