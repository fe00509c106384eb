/// What walkers need to know of a grid's past: where it has changed, and which walls are new.
#include "navigation/grid/journal.h"
#include "base/memory.h"

void wits_journal_read(const WitsGrid *grid) {
    // Threads may walk on one grid side by side, and then none of them should write.
    atomic_bool *is_read = (atomic_bool *)&grid->journal.is_read;
    if (!atomic_load_explicit(is_read, memory_order_relaxed))
        atomic_store_explicit(is_read, true, memory_order_relaxed);
    for (int32_t i = 0; i < grid->views.count; i++)
        wits_journal_read(grid->views.items[i]);
}

GridChanges wits_journal_changes(const WitsGrid *grid, uint64_t since) {
    if (since == grid->edits)
        return (GridChanges){0};
    bool is_known = grid->journal.is_kept && since >= grid->journal.since && since < grid->edits;
    return is_known ? grid->journal.changes : (GridChanges){grid_area(grid), true};
}

static void restart_if_read(WitsGrid *grid) {
    Journal *journal = &grid->journal;
    if (!atomic_load_explicit(&journal->is_read, memory_order_relaxed))
        return;
    atomic_store_explicit(&journal->is_read, false, memory_order_relaxed);
    journal->is_kept = true;
    journal->changes = (GridChanges){0};
    journal->since = grid->edits;
    journal->ages.era++;
}

/// Cells that are set one by one between two looks are one building, and so is each filled area.
/// Without the memory, all walls count as old.
void wits_journal_note_walls(WitsGrid *grid, Area area) {
    WallAges *ages = &grid->journal.ages;
    restart_if_read(grid);
    if (!ages->eras && !(ages->eras = wits_allocate(rect_area(grid->bounds), sizeof *ages->eras)))
        return;
    bool is_filled = area.first != area.last;
    ages->era += is_filled || !ages->era;
    FOR_EACH_CELL(packed, area)
        if (grid_is_open(grid, packed))
            ages->eras[grid_index(grid, packed)] = ages->era;
    ages->era += is_filled;
}

void wits_journal_note_edit(WitsGrid *grid, Area area) {
    restart_if_read(grid);
    grid->journal.changes = merge_changes(grid->journal.changes,
                                          (GridChanges){area, grid->journal.makes_steps_cheaper});
}

static void stir(uint64_t *digest, uint64_t value) {
    *digest = (*digest ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    *digest ^= *digest >> 29;
}

uint64_t wits_grid_digest(WitsGrid *grid) {
    uint64_t *digest = &grid->journal.digest;
    if (grid->journal.digested_edits == grid->edits)
        return *digest;
    grid->journal.digested_edits = grid->edits;
    *digest = 1 + grid->diagonal_mode + 16 * grid->metric + 256 * grid->hexagons.layout;
    FOR_EACH_CELL(packed, grid_area(grid)) {
        float weight = (float)grid_weight(grid, packed);
        uint32_t bits;
        memcpy(&bits, &weight, sizeof bits);
        stir(digest,
             grid_is_open(grid, packed) ? (uint64_t)grid_closed(grid, packed) << 32 | bits : 1);
    }
    return *digest;
}
