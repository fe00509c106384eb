/// A scenario's life, and its names.
#include "battles/scenario/scenario.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "battles/scenario/battle_map.h"

const char *wits_stat_name(WitsStat stat) {
    static const char *const names[WITS_STAT_COUNT] = {
        "max_hp", "max_mp",   "attack",  "defense",  "magic",        "resistance",
        "speed",  "accuracy", "evasion", "critical", "damage_taken", "move"};
    return (uint32_t)stat < WITS_STAT_COUNT ? names[stat] : NULL;
}

int32_t wits_rank_name(const Names *names, const char *id, size_t length) {
    int32_t low = 0, high = names->count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (strncmp(names->ids[names->order[middle]], id, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t wits_find_name(const Names *names, const char *id, size_t length) {
    int32_t rank = wits_rank_name(names, id, length);
    const char *found = rank < names->count ? names->ids[names->order[rank]] : NULL;
    return found && strlen(found) == length && !memcmp(found, id, length) ? names->order[rank] : -1;
}

WitsStatus wits_scenario_create(const WitsDocument *document, WitsScenario **scenario,
                                WitsError *error) {
    *scenario = NULL;
    const Value *root;
    WITS_TRY(wits_document_root(document, &root, error));
    WitsScenario *read = wits_allocate(1, sizeof *read);
    WitsStatus status = read ? wits_read_scenario(root, read, error) : wits_no_memory(error);
    if (status == WITS_OK)
        *scenario = read;
    else
        wits_scenario_destroy(read);
    return status;
}

static void free_names(Names *names) {
    for (int32_t i = 0; i < names->count; i++)
        free(names->ids[i]);
    free(names->ids);
    free(names->order);
}

int32_t wits_scenario_max_rounds(const WitsScenario *scenario) {
    return scenario->rules.max_rounds;
}

void wits_scenario_destroy(WitsScenario *scenario) {
    if (!scenario)
        return;
    for (int32_t i = 0; scenario->statuses && i < scenario->status_names.count; i++) {
        free(scenario->statuses[i].damage.code);
        free(scenario->statuses[i].heal.code);
    }
    for (int32_t i = 0; scenario->skills && i < scenario->skill_names.count; i++) {
        for (int32_t effect = 0; effect < scenario->skills[i].effect_count; effect++)
            free(scenario->skills[i].effects[effect].amount.code);
        free(scenario->skills[i].effects);
    }
    for (int32_t i = 0; scenario->unit_types && i < scenario->unit_names.count; i++) {
        free(scenario->unit_types[i].skills.items);
        free(scenario->unit_types[i].passives.items);
        free(scenario->unit_types[i].immunities.items);
    }
    for (Team *team = scenario->teams; team < scenario->teams + WITS_TEAMS; team++) {
        for (int32_t i = 0; i < team->slot_count; i++)
            free(team->slots[i].types.items);
        free(team->slots);
        free(team->spawn.rects);
        free(team->objective.area.rects);
    }
    free(scenario->statuses);
    free(scenario->skills);
    free(scenario->unit_types);
    free_names(&scenario->element_names);
    free_names(&scenario->status_names);
    free_names(&scenario->skill_names);
    free_names(&scenario->unit_names);
    free_names(&scenario->terrain_names);
    free_names(&scenario->movement_names);
    free(scenario->map_path);
    free(scenario->terrain);
    free(scenario->movements);
    wits_battle_map_destroy(scenario->map);
    free(scenario);
}
