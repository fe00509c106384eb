#include "navigation/agents/archive.h"

#include <math.h>

int32_t wits_serialize_integer(Archive *archive, int32_t value, int32_t low, int32_t high) {
    if (archive->reader)
        return wits_read_integer_in(archive->reader, low, high);
    wits_write_integer(archive->writer, value);
    return value;
}

static uint32_t serialize_word(Archive *archive, uint32_t word) {
    return (uint32_t)wits_serialize_integer(archive, (int32_t)word, INT32_MIN, INT32_MAX);
}

uint64_t wits_serialize_bits(Archive *archive, uint64_t value) {
    uint64_t low = serialize_word(archive, (uint32_t)value);
    return (uint64_t)serialize_word(archive, (uint32_t)(value >> 32)) << 32 | low;
}

int64_t wits_serialize_amount(Archive *archive, int64_t value) {
    uint64_t bits = wits_serialize_bits(archive, (uint64_t)value);
    return require(archive, bits < UINT64_C(1) << 56) ? (int64_t)bits : 0;
}

double wits_serialize_number(Archive *archive, double value, double low, double high) {
    if (archive->reader)
        return wits_read_number_in(archive->reader, low, high);
    wits_write_number(archive->writer, wits_clamp(value, low, high));
    return value;
}

bool wits_serialize_flag(Archive *archive, bool value) {
    return wits_serialize_integer(archive, value, 0, 1);
}

WitsCell wits_serialize_cell(Archive *archive, WitsCell cell) {
    int32_t x = wits_serialize_integer(archive, cell.x, INT32_MIN, INT32_MAX);
    return (WitsCell){x, wits_serialize_integer(archive, cell.y, INT32_MIN, INT32_MAX)};
}

PackedCell wits_serialize_packed_cell(Archive *archive, PackedCell packed) {
    WitsRect bounds = archive->grid->bounds;
    packed = serialize_word(archive, packed);
    bool is_inside = packed_x(packed) && packed_x(packed) <= bounds.width && packed_y(packed) &&
                     packed_y(packed) <= bounds.height;
    return require(archive, is_inside) ? packed : pack_cell(1, 1);
}

int32_t wits_serialize_length(Archive *archive, int32_t length) {
    return archive->reader ? wits_read_count(archive->reader)
                           : wits_serialize_integer(archive, length, 0, INT32_MAX);
}

uint64_t wits_serialize_edits(Archive *archive, uint64_t edits) {
    uint64_t now = archive->grid->edits,
             age = wits_serialize_bits(archive, edits ? now - edits + 1 : 0);
    if (archive->writer || !age)
        return archive->writer ? edits : 0;
    edits = now - (age - 1) - archive->is_other_grid;
    return edits ? edits : UINT64_MAX;
}

uint64_t wits_serialize_count(Archive *archive, uint64_t count, uint64_t current) {
    bool is_current = wits_serialize_flag(archive, count == current) && !archive->is_other_grid;
    return archive->writer ? count : is_current ? current : current - 1;
}

void wits_serialize_cell_list(Archive *archive, CellList *cells) {
    int32_t count = wits_serialize_length(archive, cells->count);
    if (!require_memory(archive, WITS_RESERVE(cells->items, cells->capacity, count)))
        return;
    cells->count = count;
    for (int32_t i = 0; i < count; i++)
        cells->items[i] =
            wits_serialize_packed_cell(archive, archive->writer ? cells->items[i] : 0);
}

enum {
    IS_EXPANDED = 8, ///< Above a node's direction.
    IS_MARKED = 16,
    IS_LISTED = 32, ///< Jump point search has nodes for turns, which the table does not name.
};

static void serialize_node(Archive *archive, Frontier *frontier, int32_t number, int32_t count) {
    Node node = archive->writer ? frontier->nodes[number] : (Node){0};
    bool is_listed = archive->writer && table_get(&frontier->table, node.packed) == number;
    node.cost = wits_serialize_number(archive, node.cost, 0, INFINITY);
    node.packed = wits_serialize_packed_cell(archive, node.packed);
    node.parent = wits_serialize_integer(archive, node.parent, 0, count - 1);
    int32_t bits = wits_serialize_integer(archive,
                                          node.direction | node.expanded * IS_EXPANDED |
                                              (node.mark != 0) * IS_MARKED | is_listed * IS_LISTED,
                                          0, 2 * IS_LISTED - 1);
    if (archive->writer)
        return;
    node.direction = bits & 7;
    node.expanded = bits & IS_EXPANDED;
    node.mark = (bits & IS_MARKED) != 0;
    frontier->nodes[frontier->node_count++] = node;
    if (bits & IS_LISTED)
        *table_claim(&frontier->table, node.packed) = number;
}

static QueueEntry serialize_entry(Archive *archive, QueueEntry entry, int32_t node_count) {
    entry.priority = wits_serialize_bits(archive, entry.priority);
    entry.tie = wits_serialize_bits(archive, entry.tie);
    // The queue ends itself with a priority that no entry may have.
    require(archive, entry.priority < UINT64_MAX - 2 && entry_node(entry) >= 1 &&
                         entry_node(entry) < node_count);
    return entry;
}

void wits_serialize_frontier(Archive *archive, Frontier *frontier) {
    int32_t count = wits_serialize_length(archive, frontier->node_count);
    if (!count)
        return;
    int32_t queue_count = wits_serialize_length(archive, frontier->queue_count);
    if (archive->reader &&
        !require_memory(archive, wits_frontier_reset(frontier) &&
                                     wits_frontier_grow(frontier, WITS_MAX(count, queue_count))))
        return;
    for (int32_t number = 1; number < count; number++)
        serialize_node(archive, frontier, number, count);
    frontier->queue_count = queue_count;
    for (int32_t i = 0; i < queue_count; i++)
        frontier->queue[i] =
            serialize_entry(archive, archive->writer ? frontier->queue[i] : (QueueEntry){0}, count);
    if (wits_serialize_flag(archive, frontier->held.tie))
        frontier->held = serialize_entry(archive, frontier->held, count);
}
