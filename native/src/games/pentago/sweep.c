#define _DEFAULT_SOURCE // For madvise.
#include "games/pentago/sweep.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    MOST_PICKS = 48620,      ///< Of one size: 9 of 18.
    MOST_CHOICES = 1287,     ///< In a row: 5 of 13.
    MOST_SUCCESSORS = 10296, ///< In a row: those, with 8 moves each.
    PAGE = 4096,
};

/// Where a player's stones make five, in the poses of even and of odd parity.
typedef struct Fives {
    Poses by_parity[2];
} Fives;

struct WitsPentagoSolver {
    SweepRow *sweep_row;
    int32_t room; ///< The most empty cells that `memory` serves, or -1.
    void *memory;
    /// By the parity of the depth. A slice has a row for each pick of the mover, and in it a
    /// verdict for each pick of the other player.
    Verdict *slices[2];
    Fives *fives[2]; ///< For each player, by pick.
    uint16_t *ranks;
    Pick picks[MOST_PICKS];
    uint32_t choices[MOST_CHOICES];
    uint16_t successors[MOST_SUCCESSORS];
};

static size_t binomial(int32_t chosen, int32_t among) {
    size_t count = 1;
    for (int32_t i = 0; i < chosen; i++)
        count = count * (size_t)(among - i) / (size_t)(i + 1);
    return count;
}

static size_t row_length(int32_t cells, int32_t depth) {
    return binomial(depth - depth / 2, cells - depth / 2);
}

static uint32_t first_pick(int32_t size) {
    return (1u << size) - 1;
}

/// The next higher number with as many bits set. None follows the empty pick.
static uint32_t next_pick(uint32_t pick) {
    if (!pick)
        return UINT32_MAX;
    uint32_t carried = pick + (pick & (0u - pick));
    return carried | (pick ^ carried) >> 2 >> wits_lowest_bit(pick);
}

uint32_t wits_pentago_pick(uint64_t cells, uint64_t among) {
    uint32_t pick = 0;
    for (cells &= among; cells; cells &= cells - 1)
        pick |= 1u << wits_bit_count(among & (cell_bit(wits_lowest_bit(cells)) - 1));
    return pick;
}

WitsStatus wits_pentago_solver_create(bool is_portable, WitsPentagoSolver **solver,
                                      WitsError *error) {
    WitsPentagoSolver *made = wits_allocate(1, sizeof *made);
    if (!made)
        return wits_no_memory(error);
    made->room = -1;
    made->sweep_row = is_portable ? wits_pentago_sweep_row : wits_pentago_fastest_sweep();
    *solver = made;
    return WITS_OK;
}

void wits_pentago_solver_destroy(WitsPentagoSolver *solver) {
    if (solver)
        free(solver->memory);
    free(solver);
}

static WitsStatus make_room(WitsPentagoSolver *solver, int32_t cells, WitsError *error) {
    if (cells <= solver->room)
        return WITS_OK;
    size_t longest[2] = {0, 0}, picks = (size_t)1 << cells;
    for (int32_t depth = 1; depth <= cells; depth++)
        longest[depth % 2] =
            WITS_MAX(longest[depth % 2], binomial(depth / 2, cells) * row_length(cells, depth));
    size_t size = (longest[0] + longest[1]) * sizeof(Verdict) +
                  picks * (2 * sizeof(Fives) + sizeof(uint16_t));
    uint8_t *memory = malloc(size + PAGE);
    if (!memory)
        return wits_no_memory(error);
    free(solver->memory);
    solver->memory = memory;
    solver->room = cells;
    solver->slices[0] = (Verdict *)(memory + (PAGE - (uintptr_t)memory % PAGE));
    solver->slices[1] = solver->slices[0] + longest[0];
    solver->fives[0] = (Fives *)(solver->slices[1] + longest[1]);
    solver->fives[1] = solver->fives[0] + picks;
    solver->ranks = (uint16_t *)(solver->fives[1] + picks);
#ifdef MADV_HUGEPAGE // Thousands of rows grow at once, on more pages than the processor tracks.
    madvise(solver->slices[0], size, MADV_HUGEPAGE);
#endif
    uint16_t counts[MOST_EMPTY + 1] = {0};
    for (size_t pick = 0; pick < picks; pick++)
        solver->ranks[pick] = counts[wits_bit_count(pick)]++;
    return WITS_OK;
}

/// Notes the pick that completes each row of five in each pose, then hands it on to larger picks.
static void find_fives(WitsPentago root, int32_t player, Fives *fives) {
    uint64_t empty = empty_cells(root);
    uint32_t picks = 1u << wits_bit_count(empty);
    memset(fives, 0, picks * sizeof *fives);
    for (int32_t direction = 0; direction < DIRECTIONS; direction++)
        for (uint64_t starts = ROW_STARTS[direction]; starts; starts &= starts - 1) {
            Turned row =
                turn_all_ways(row_cells(cell_bit(wits_lowest_bit(starts)), direction), true);
            for (int32_t pose = 0; pose < POSES; pose++) {
                uint64_t cells = in_pose(&row, pose);
                if (!(cells & root.stones[!player]))
                    fives[wits_pentago_pick(cells, empty)]
                        .by_parity[parity_of(pose)]
                        .bits[pose / 128] |= cell_bit(pose / 2 % 64);
            }
        }
    for (uint32_t cell = 1; cell < picks; cell *= 2)
        for (uint32_t pick = cell; pick < picks; pick = (pick + 1) | cell)
            for (int32_t parity = 0; parity < 2; parity++)
                for (int32_t i = 0; i < 2; i++)
                    fives[pick].by_parity[parity].bits[i] |=
                        fives[pick ^ cell].by_parity[parity].bits[i];
}

/// Lists the choices of `size` among `cells`, and for each the ranks of those with one cell more.
static int32_t list_choices(WitsPentagoSolver *solver, int32_t size, int32_t cells) {
    uint16_t *successor = solver->successors;
    int32_t count = 0;
    for (uint32_t choice = first_pick(size); choice < 1u << cells; choice = next_pick(choice)) {
        solver->choices[count++] = choice;
        for (int32_t cell = 0; cell < cells; cell++)
            if (!(choice >> cell & 1))
                *successor++ = solver->ranks[choice | 1u << cell];
    }
    return count;
}

/// Lists the subsets of the lowest `most` members of `cells`, and returns the other members.
static uint32_t list_subsets(uint32_t cells, int32_t most, uint32_t *subsets) {
    subsets[0] = 0;
    for (int32_t count = 1; cells && count < 1 << most; count *= 2, cells &= cells - 1)
        for (int32_t i = 0; i < count; i++)
            subsets[count + i] = subsets[i] | (cells & (0u - cells));
    return cells;
}

/// Fills the slice of one depth from the next deeper one, in which rows and columns have swapped
/// players. Since the picks come in rising order, each verdict belongs at the end of its row.
static void sweep_slice(WitsPentagoSolver *solver, int32_t cells, int32_t depth, int32_t mover) {
    int32_t parity = depth % 2, own = depth / 2, other = depth - own;
    uint32_t all = first_pick(cells), low[1 << 6], high[1 << (MOST_EMPTY - 7)];
    Verdict *start = solver->slices[parity];
    size_t length = row_length(cells, depth), later_length = row_length(cells, depth + 1);
    for (uint32_t pick = first_pick(own); pick <= all; pick = next_pick(pick), start += length)
        solver->picks[solver->ranks[pick]] =
            (Pick){solver->fives[mover][pick].by_parity[parity], start};
    Row row = {.length = list_choices(solver, own, cells - other),
               .choices = solver->choices,
               .low = low,
               .high = high,
               .ranks = solver->ranks,
               .picks = solver->picks,
               .moves = cells - depth,
               .successors = solver->successors,
               .later = solver->slices[!parity]};
    for (uint32_t pick = first_pick(other); pick <= all; pick = next_pick(pick)) {
        list_subsets(list_subsets(all & ~pick, 6, low), MOST_EMPTY - 7, high);
        row.twisted_fives = solver->fives[!mover][pick].by_parity[parity];
        row.placed_fives = solver->fives[!mover][pick].by_parity[!parity];
        solver->sweep_row(&row);
        row.later += later_length;
    }
}

/// Takes the best of the placements in the slice below the question.
static int8_t answer(const WitsPentagoSolver *solver, int32_t cells, const Question *question,
                     int32_t mover) {
    int32_t depth = question->depth, word = question->pose / 128, bit = question->pose / 2 % 64;
    uint32_t own = question->picks[mover], other = question->picks[!mover];
    uint32_t left = first_pick(cells) & ~other;
    const Verdict *row =
        solver->slices[(depth + 1) % 2] + solver->ranks[other] * row_length(cells, depth + 1);
    uint64_t wins = 0, holds = 0;
    for (uint32_t empty = left & ~own; empty; empty &= empty - 1) {
        uint32_t choice = wits_pentago_pick(own | (empty & (0u - empty)), left);
        wins |= row[solver->ranks[choice]].wins.bits[word];
        holds |= row[solver->ranks[choice]].holds.bits[word];
    }
    return wins >> bit & 1 ? 1 : holds >> bit & 1 ? 0 : -1;
}

WitsStatus wits_pentago_sweep(WitsPentagoSolver *solver, WitsPentago root,
                              const Question *questions, int32_t count, WitsError *error) {
    int32_t cells = wits_bit_count(empty_cells(root));
    if (!count)
        return WITS_OK;
    WITS_TRY(make_room(solver, cells, error));
    for (int32_t player = 0; player < 2; player++)
        find_fives(root, player, solver->fives[player]);
    for (int32_t depth = cells; depth > 0; depth--) {
        int32_t mover = (mover_of(root) + depth) % 2;
        sweep_slice(solver, cells, depth, mover);
        for (const Question *question = questions; question < questions + count; question++)
            if (question->depth == depth - 1)
                *question->answer = answer(solver, cells, question, !mover);
    }
    return WITS_OK;
}
