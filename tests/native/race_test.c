/// A race plays its agents and its scripts, and adds up where they have been.
#include "check.h"

int main(void) {
    WitsMap *map;
    WitsRace *race = wits_race_create();
    OK(wits_map_create((WitsRect){0, 0, 6, 1}, &map, NULL));
    OK(wits_map_add_terrain(map, "ground", '.', false, 1, NULL));
    OK(wits_race_reset(race, map, NULL));

    int32_t own, scripted;
    WitsRaceEntry entry = {0, algorithm_number(0), {0, 0}, {5, 0}, false};
    OK(wits_race_add(race, &entry, &own, NULL));
    entry.lane = 1;
    entry.is_scripted = true;
    OK(wits_race_add(race, &entry, &scripted, NULL));
    OK(wits_race_extend_script(race, scripted, (WitsCell[]){{1, 0}, {0, 0}, {1, 0}}, 3, NULL));
    CHECK(wits_race_step(race, 100, 32) == 5 && !wits_race_can_step(race));

    WitsRaceProgress progress;
    OK(wits_race_retire(race, own, NULL));
    OK(wits_race_progress(race, own, &progress, NULL));
    CHECK(progress.walk.status == WITS_PATH_FOUND && progress.trail_length == 6);
    CHECK(wits_race_progress(race, 2, &progress, NULL) == WITS_INVALID);

    double heat[6] = {0};
    OK(wits_race_add_heat(race, 1, WITS_HEAT_REVISITS, heat, NULL));
    CHECK(heat[0] == 1 && heat[1] == 1 && heat[2] == 0);
    wits_race_destroy(race);
    wits_map_destroy(map);
    return 0;
}
