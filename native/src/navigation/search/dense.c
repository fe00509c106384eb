/// CellList are taken bucket by bucket, by cost plus estimate, and last in, first out within one.
/// That order is not quite exact, so a cell that is reached more cheaply is simply expanded again,
/// and the search ends only when no bucket can hold a better way. Buckets are narrow, so that is
/// rare.
#include <math.h>

#include "navigation/search/search.h"

enum {
    BUCKET_COUNT = 4096,
    BUCKETS_PER_STEP = 8, ///< In the cost of the cheapest step.
    WEIGHT_RANGE = 1 << 14,
};

struct Buckets {
    int32_t heads[BUCKET_COUNT];
    uint64_t filled[BUCKET_COUNT / 64];
    int32_t current;
    int32_t later; ///< The list of the entries past the last bucket.
    double base;   ///< Cost plus estimate at the start of the first bucket.
    double scale;  ///< Buckets for each unit of cost.
};

bool wits_dense_suits(const WitsGrid *grid) {
    return grid->heaviest <= WEIGHT_RANGE * grid->lightest;
}

void wits_dense_free(Dense *dense) {
    free(dense->keys ? dense->keys - (dense->width + 1) : NULL);
    free(dense->touched);
    free(dense->buckets);
    free(dense->entries);
    *dense = (Dense){0};
}

WITS_INLINE uint64_t key_of(double cost) {
    uint64_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return ~bits;
}

WITS_INLINE double cost_of(uint64_t key) {
    double cost;
    key = ~key;
    memcpy(&cost, &key, sizeof cost);
    return cost;
}

WITS_INLINE double total_of(const WitsSearch *search, const Entry *entry) {
    return cost_of(entry->key) +
           search->estimate_scale * grid_span(search->grid, entry->packed, search->goal);
}

WITS_INLINE void file_entry(Buckets *buckets, Entry *entries, int32_t entry, double total) {
    double place = (total - buckets->base) * buckets->scale;
    int32_t *list = &buckets->later;
    if (place < BUCKET_COUNT) {
        // Rounding may put a total a hair below that of the cell it came from.
        int32_t bucket = WITS_MAX((int32_t)place, buckets->current);
        buckets->filled[bucket >> 6] |= (uint64_t)1 << (bucket & 63);
        list = &buckets->heads[bucket];
    }
    entries[entry].next = *list;
    *list = entry;
}

/// Makes sure of a free entry for each direction.
static bool add_free_entries(Dense *dense) {
    if (!WITS_RESERVE(dense->entries, dense->entry_capacity, dense->entry_count + DIRECTION_COUNT))
        return false;
    for (int32_t i = 0; i < DIRECTION_COUNT; i++) {
        dense->entries[dense->entry_count].next = dense->free_entries;
        dense->free_entries = dense->entry_count++;
    }
    dense->free_count += DIRECTION_COUNT;
    return true;
}

/// Moves on to the next bucket that holds anything; false if none does. After the last one, the
/// buckets start again at the best of the entries that lay past them.
static bool next_bucket(WitsSearch *search) {
    Buckets *buckets = search->dense.buckets;
    Entry *entries = search->dense.entries;
    buckets->filled[buckets->current >> 6] &= ~((uint64_t)1 << (buckets->current & 63));
    for (int32_t word = buckets->current >> 6; word < WITS_COUNT(buckets->filled); word++) {
        if (buckets->filled[word]) {
            buckets->current = 64 * word + wits_lowest_bit(buckets->filled[word]);
            return true;
        }
    }
    int32_t later = buckets->later;
    buckets->base = INFINITY;
    buckets->current = buckets->later = 0;
    for (int32_t entry = later; entry; entry = entries[entry].next) {
        double total = total_of(search, &entries[entry]);
        buckets->base = WITS_MIN(buckets->base, total);
    }
    for (int32_t entry = later, next; entry; entry = next) {
        next = entries[entry].next;
        file_entry(buckets, entries, entry, total_of(search, &entries[entry]));
    }
    return later;
}

/// Leaves the arrays as they were new, in a time that follows what the last query touched.
static void wipe(Dense *dense) {
    for (int32_t y = dense->first_row; y <= dense->last_row; y++) {
        Span span = dense->touched[y];
        for (int32_t row = WITS_MAX(y - 1, 1); span.last && row <= WITS_MIN(y + 1, dense->height);
             row++)
            memset(dense->keys + (row - 1) * dense->width + span.first - 2, 0,
                   (size_t)(span.last - span.first + 3) * sizeof *dense->keys);
        dense->touched[y] = (Span){INT16_MAX, 0};
    }
    Buckets *buckets = dense->buckets;
    for (int32_t word = 0; word < WITS_COUNT(buckets->filled); word++)
        for (; buckets->filled[word]; buckets->filled[word] &= buckets->filled[word] - 1)
            buckets->heads[64 * word + wits_lowest_bit(buckets->filled[word])] = 0;
}

WITS_INLINE void touch(Dense *dense, PackedCell packed) {
    Span *span = &dense->touched[packed_y(packed)];
    *span = (Span){(int16_t)WITS_MIN(span->first, packed_x(packed)),
                   (int16_t)WITS_MAX(span->last, packed_x(packed))};
    dense->first_row = WITS_MIN(dense->first_row, packed_y(packed));
    dense->last_row = WITS_MAX(dense->last_row, packed_y(packed));
}

static bool make_arrays(Dense *dense, const WitsGrid *grid) {
    wits_dense_free(dense);
    uint64_t *keys =
        wits_allocate(rect_area(grid->bounds) + 2 * (size_t)grid_margin(grid), sizeof *keys);
    *dense = (Dense){.keys = keys ? keys + grid_margin(grid) : NULL,
                     .touched = wits_allocate((size_t)grid->bounds.height + 1, sizeof(Span)),
                     .last_row = grid->bounds.height,
                     .width = grid->bounds.width,
                     .height = grid->bounds.height,
                     .buckets = wits_allocate(1, sizeof(Buckets))};
    if (dense->keys && dense->touched && dense->buckets)
        return true;
    wits_dense_free(dense);
    return false;
}

static bool begin(WitsSearch *search) {
    Dense *dense = &search->dense;
    const WitsGrid *grid = search->grid;
    bool fits = dense->width == grid->bounds.width && dense->height == grid->bounds.height;
    if (!fits && !make_arrays(dense, grid))
        return false;
    wipe(dense);
    dense->first_row = dense->last_row = packed_y(search->start);
    dense->entry_count = 2;
    dense->free_entries = dense->free_count = 0;
    dense->tracing = 0;
    dense->has_taken_goal = false;
    dense->buckets->current = dense->buckets->later = 0;
    dense->buckets->base = grid_estimate(grid, search->start, search->goal);
    dense->buckets->scale = BUCKETS_PER_STEP / (double)grid->lightest;
    if (!WITS_RESERVE(dense->entries, dense->entry_capacity, dense->entry_count))
        return false;
    dense->entries[1] =
        (Entry){dense->keys[grid_index(grid, search->start)] = key_of(0), search->start, 0};
    file_entry(dense->buckets, dense->entries, 1, dense->buckets->base);
    touch(dense, search->start);
    return dense->has_begun = true;
}

/// What the inner loop reads, copied so that no store in it can seem to change any of that.
typedef struct Sweep {
    const WitsGrid *grid;
    uint64_t *keys;
    const float *weights;
    Entry *entries;
    Buckets *buckets;
    int32_t width, goal_x, goal_y;
    int32_t free_entries, free_count;
    double diagonal, estimate_scale;
} Sweep;

WITS_INLINE double estimate(const Sweep *sweep, PackedCell packed, bool is_square) {
    if (!is_square)
        return sweep->estimate_scale *
               grid_span(sweep->grid, packed, pack_cell(sweep->goal_x, sweep->goal_y));
    int32_t dx = abs(packed_x(packed) - sweep->goal_x), dy = abs(packed_y(packed) - sweep->goal_y);
    return sweep->estimate_scale * (WITS_MAX(dx, dy) + WITS_MIN(dx, dy) * (sweep->diagonal - 1));
}

WITS_INLINE void expand(Sweep *sweep, PackedCell packed, int32_t index, double cost,
                        bool is_weighted, bool is_square) {
    uint64_t *keys = sweep->keys + index, offered[DIRECTION_COUNT];
    uint32_t better = 0;
    // Trying all eight, legal or not, takes no branch that could be mispredicted.
    WITS_UNROLL
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        int32_t offset = DIRECTION_Y[direction] * sweep->width + DIRECTION_X[direction];
        double weight = is_weighted ? (double)sweep->weights[index + offset] : 1;
        offered[direction] = key_of(cost + (direction & 1 ? sweep->diagonal * weight : weight));
        better |= (uint32_t)(offered[direction] > keys[offset]) << direction;
    }
    for (better &= grid_moves(sweep->grid, packed); better; better &= better - 1) {
        Direction direction = (Direction)wits_lowest_bit(better);
        PackedCell next = packed_step(packed, direction);
        int32_t entry = sweep->free_entries;
        keys[DIRECTION_Y[direction] * sweep->width + DIRECTION_X[direction]] = offered[direction];
        sweep->free_entries = sweep->entries[entry].next;
        sweep->free_count--;
        sweep->entries[entry] = (Entry){offered[direction], next, 0};
        file_entry(sweep->buckets, sweep->entries, entry,
                   cost_of(offered[direction]) + estimate(sweep, next, is_square));
    }
}

/// Expands what the current bucket holds, until it is empty or ticks or entries run short.
/// It is compiled for each kind of grid, so that none pays for what it does not have.
WITS_INLINE void empty_bucket(WitsSearch *search, int64_t *ticks, bool is_weighted,
                              bool is_square) {
    Dense *dense = &search->dense;
    const WitsGrid *grid = search->grid;
    Sweep sweep = {grid,
                   dense->keys,
                   grid->weights,
                   dense->entries,
                   dense->buckets,
                   grid->bounds.width,
                   packed_x(search->goal),
                   packed_y(search->goal),
                   dense->free_entries,
                   dense->free_count,
                   grid->diagonal_length,
                   search->estimate_scale};
    const uint64_t *goal_key = &dense->keys[grid_index(grid, search->goal)];
    int32_t *head = &sweep.buckets->heads[sweep.buckets->current], number;
    int64_t left = *ticks;
    while ((number = *head) && left >= EXPANSION_TICKS && sweep.free_count >= DIRECTION_COUNT) {
        Entry entry = sweep.entries[number];
        int32_t index = (packed_y(entry.packed) - 1) * sweep.width + packed_x(entry.packed) - 1;
        *head = entry.next;
        sweep.entries[number].next = sweep.free_entries;
        sweep.free_entries = number;
        sweep.free_count++;
        if (entry.key != sweep.keys[index])
            continue;
        if (*goal_key) {
            dense->has_taken_goal |= entry.packed == search->goal;
            if (key_of(cost_of(entry.key) + estimate(&sweep, entry.packed, is_square)) <= *goal_key)
                continue;
        }
        left -= EXPANSION_TICKS;
        touch(dense, entry.packed);
        expand(&sweep, entry.packed, index, cost_of(entry.key), is_weighted, is_square);
    }
    *ticks = left;
    dense->free_entries = sweep.free_entries;
    dense->free_count = sweep.free_count;
}

static Expansion expand_all(WitsSearch *search, int64_t *ticks) {
    Dense *dense = &search->dense;
    const WitsGrid *grid = search->grid;
    while (*ticks >= EXPANSION_TICKS) {
        // An entry of a later bucket cannot beat a goal whose own entry has been taken.
        if (!dense->buckets->heads[dense->buckets->current] && dense->has_taken_goal)
            return EXPANSION_REACHED_GOAL;
        if (!dense->buckets->heads[dense->buckets->current] && !next_bucket(search))
            return EXPANSION_EXHAUSTED;
        if (dense->free_count < DIRECTION_COUNT && !add_free_entries(dense))
            return EXPANSION_NO_MEMORY;
        if (grid->hexagons.layout)
            empty_bucket(search, ticks, grid->weighted_cells, false);
        else if (grid->weighted_cells)
            empty_bucket(search, ticks, true, true);
        else
            empty_bucket(search, ticks, false, true);
    }
    return EXPANSION_PAUSED;
}

/// The neighbour through which a cell is cheapest to reach. Of equals, it keeps the direction.
static Direction way_back(const WitsSearch *search, PackedCell packed, Direction last) {
    const WitsGrid *grid = search->grid;
    uint32_t arrivals = grid_arrivals(grid, packed);
    double least = INFINITY;
    Direction best = last;
    for (; arrivals; arrivals &= arrivals - 1) {
        Direction side = (Direction)wits_lowest_bit(arrivals);
        uint64_t key = search->dense.keys[grid_index(grid, packed_step(packed, side))];
        double cost = key ? cost_of(key) + grid_step_cost(grid, side, packed) : (double)INFINITY;
        best = cost < least || (cost == least && side == last) ? side : best;
        least = WITS_MIN(least, cost);
    }
    return best;
}

static int64_t trace(WitsSearch *search, int64_t ticks) {
    Dense *dense = &search->dense;
    for (; ticks >= TRACE_TICKS && search->path.status == WITS_PATH_IN_PROGRESS;
         ticks -= TRACE_TICKS) {
        CellList *waypoints = &search->waypoints;
        PackedCell packed = dense->tracing,
                   after = waypoints->count ? waypoints->items[waypoints->count - 1] : packed;
        search->path.length++;
        if (!append_cell(waypoints, packed))
            search->path.status = WITS_PATH_NO_MEMORY;
        else if (packed == search->start)
            search->path.status = WITS_PATH_FOUND;
        else
            dense->tracing =
                packed_step(packed, way_back(search, packed, direction_toward(after, packed)));
    }
    return ticks;
}

int64_t wits_dense_advance(WitsSearch *search, int64_t ticks) {
    Dense *dense = &search->dense;
    Expansion expansion = !dense->has_begun && !begin(search) ? EXPANSION_NO_MEMORY
                          : dense->tracing                    ? EXPANSION_REACHED_GOAL
                                                              : expand_all(search, &ticks);
    if (expansion == EXPANSION_NO_MEMORY || expansion == EXPANSION_EXHAUSTED)
        search->path.status =
            expansion == EXPANSION_EXHAUSTED ? WITS_PATH_UNREACHABLE : WITS_PATH_NO_MEMORY;
    if (expansion != EXPANSION_REACHED_GOAL)
        return ticks;
    dense->tracing = dense->tracing ? dense->tracing : search->goal;
    search->path.cost = cost_of(dense->keys[grid_index(search->grid, search->goal)]);
    return trace(search, ticks);
}
