/// Shortening by elimination: leave a step out, or send its card elsewhere, then play the rest and
/// pass over whatever is no longer possible. If that still wins, those steps were a detour.
#include "games/freecell/plan.h"

/// An edit that spoils more steps than this is all but sure to lose.
enum {
    MAX_PASSED = 6
};

static int32_t find_top(const WitsFreecell *board, int32_t card, size_t places) {
    const uint8_t *found = memchr(board->tops, card, places);
    return found ? (int32_t)(found - board->tops) : -1;
}

/// Finds the places of a step. False if it is not legal, or would change nothing.
static bool locate(const WitsFreecell *board, int32_t cells, Step step, Move *move) {
    int32_t from = find_top(board, step.card, FIRST_HOME), to;
    if (from < 0 || board->under[step.card] == step.onto)
        return false;
    if (step.onto == ON_TABLE)
        to = wits_freecell_empty_column(board);
    else if (step.onto == IN_CELL)
        to = wits_freecell_empty_cell(board, cells);
    else if (step.onto == AT_HOME)
        to = fits_home(board, step.card) ? FIRST_HOME + suit_of(step.card) : -1;
    else
        to = find_top(board, step.onto, COLUMNS);
    *move = (Move){(uint8_t)from, (uint8_t)to};
    return to >= 0;
}

static bool take_step(WitsFreecell *board, int32_t cells, Step step) {
    Move move;
    if (!locate(board, cells, step, &move))
        return false;
    make_move(board, move);
    wits_freecell_settle(board);
    return true;
}

/// Whether the steps after the next one win from `board`, with `spare` or more of them passed over.
/// A step that goes home saves nothing, since its card must still get there.
static bool rest_wins(const Plan *plan, WitsFreecell board, int32_t spare, int64_t *work) {
    int32_t passed = 0;
    for (int32_t i = plan->next + 1; i < plan->count && passed <= MAX_PASSED; i++, (*work)++) {
        if (take_step(&board, plan->cells, plan->steps[i]))
            continue;
        passed++;
        spare -= plan->steps[i].onto != AT_HOME;
    }
    return spare <= 0 && is_won(&board);
}

/// Removes the steps that are passed over, from the next one on.
static void compact(Plan *plan) {
    WitsFreecell board = plan->board;
    int32_t kept = plan->next;
    for (int32_t i = plan->next; i < plan->count; i++)
        if (take_step(&board, plan->cells, plan->steps[i]))
            plan->steps[kept++] = plan->steps[i];
    plan->count = kept;
}

/// Changes the next step if another way for its card, staying put included, needs fewer steps.
static bool improve(Plan *plan, int64_t *work) {
    Step *step = &plan->steps[plan->next];
    Step stay = {step->card, plan->board.under[step->card]};
    if (rest_wins(plan, plan->board, 0, work)) {
        *step = stay;
        return true;
    }
    uint8_t ways[3 + COLUMNS] = {AT_HOME, IN_CELL, ON_TABLE};
    int32_t way_count = 3;
    for (int32_t column = 0; column < COLUMNS; column++)
        if (fits_on(step->card, plan->board.tops[column]))
            ways[way_count++] = plan->board.tops[column];
    for (int32_t i = 0; i < way_count; i++) {
        WitsFreecell board = plan->board;
        Step other = {step->card, ways[i]};
        int32_t spare = 1 + (step->onto == AT_HOME) - (other.onto == AT_HOME);
        if (other.onto != step->onto && take_step(&board, plan->cells, other) &&
            rest_wins(plan, board, spare, work)) {
            *step = other;
            return true;
        }
    }
    return false;
}

void wits_plan_rewind(Plan *plan) {
    plan->board = plan->start;
    wits_freecell_settle(&plan->board);
    plan->next = 0;
    plan->has_shrunk = false;
}

bool wits_plan_shorten(Plan *plan, int64_t *work) {
    (*work)++;
    if (plan->next == plan->count) {
        if (!plan->has_shrunk)
            return false;
        wits_plan_rewind(plan);
    } else if (improve(plan, work)) {
        compact(plan);
        plan->has_shrunk = true;
    } else {
        take_step(&plan->board, plan->cells, plan->steps[plan->next++]);
    }
    return true;
}

int32_t wits_plan_moves(const Plan *plan, int32_t *moves) {
    WitsFreecell board = plan->start;
    int32_t count = 0;
    for (const Step *step = plan->steps; !is_won(&board);) {
        Move move;
        int32_t safe = wits_freecell_safe_move(&board);
        if (safe >= 0)
            move = wits_freecell_places(safe);
        else
            locate(&board, plan->cells, *step++, &move);
        make_move(&board, move);
        moves[count++] = wits_freecell_move(move.from, move.to);
    }
    return count;
}
