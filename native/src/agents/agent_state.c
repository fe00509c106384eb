/// What a saved game keeps of an agent: its plan, its lessons and what it has seen.
#include <math.h>

#include "agents/agent.h"

static void write_spot(Writer *writer, Spot spot) {
    wits_write_integer(writer, (int32_t)spot);
}

/// A tile of the fog is named by a spot that may lie up to `overhang` past the grid.
static Spot read_spot(Reader *reader, const WitsGrid *grid, int32_t overhang) {
    Spot spot = (Spot)wits_read_integer_in(reader, 1, INT32_MAX);
    reader->has_failed |= !spot_x(spot) || spot_x(spot) > grid->bounds.width + overhang ||
                          !spot_y(spot) || spot_y(spot) > grid->bounds.height + overhang;
    return spot;
}

void wits_agent_write(const WitsAgent *agent, Writer *writer) {
    bool is_current = agent->layouts == agent->grid->layouts;
    const Spots *waypoints = &agent->search.waypoints;
    const SpotTable *lessons = &agent->lessons.table, *tiles = &agent->fog.tiles;
    int32_t waypoint_count = is_current && agent->is_following ? waypoints->count : 0;
    wits_write_integer(writer, waypoint_count);
    for (int32_t i = 0; i < waypoint_count; i++)
        write_spot(writer, waypoints->items[i]);
    wits_write_integer(writer, is_current ? lessons->count : 0);
    for (int32_t i = 0; is_current && i < lessons->capacity; i++) {
        if (lessons->entries[i].spot) {
            const Lesson *lesson = &agent->lessons.items[lessons->entries[i].value - 1];
            write_spot(writer, lessons->entries[i].spot);
            wits_write_number(writer, lesson->estimate);
            wits_write_integer(writer, lesson->pruned_at == agent->grid->edits);
        }
    }
    wits_write_integer(writer, is_current ? tiles->count : 0);
    for (int32_t i = 0; is_current && i < tiles->capacity; i++) {
        if (tiles->entries[i].spot) {
            write_spot(writer, tiles->entries[i].spot);
            wits_write_integer(writer, tiles->entries[i].value);
        }
    }
}

bool wits_agent_read(WitsAgent *agent, Reader *reader) {
    const WitsGrid *grid = agent->grid;
    bool has_memory = true;
    agent->search.waypoints.count = 0;
    for (int32_t left = wits_read_count(reader); left && !reader->has_failed; left--)
        has_memory &= append_spot(&agent->search.waypoints, read_spot(reader, grid, 0));
    agent->is_following = agent->search.waypoints.count;
    if (agent->is_following)
        wits_frontier_free(&agent->search.frontier);
    for (int32_t left = wits_read_count(reader); left && !reader->has_failed; left--) {
        Spot spot = read_spot(reader, grid, 0);
        double estimate = wits_read_number_in(reader, 0, HIGHEST_ESTIMATE);
        uint64_t pruned_at = wits_read_integer_in(reader, 0, 1) ? grid->edits : 0;
        has_memory &= wits_remember(&agent->lessons, spot, (Lesson){estimate, pruned_at});
    }
    for (int32_t left = wits_read_count(reader); left && !reader->has_failed; left--) {
        Spot tile = read_spot(reader, grid, 3);
        int32_t bits = wits_read_integer_in(reader, INT32_MIN, INT32_MAX);
        if ((has_memory &= table_reserve(&agent->fog.tiles, 1)))
            *table_claim(&agent->fog.tiles, tile) = bits;
    }
    // The grid may differ from the one that was saved, so none of this is trusted to the end.
    agent->plan_edits = agent->fog_edits = 0;
    return has_memory;
}
