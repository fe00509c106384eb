/// Puts a game through every method of search, and its loader through damaged bytes.
#ifndef WITS_TESTS_GAMES_H
#define WITS_TESTS_GAMES_H

#include "check.h"

static const char ARCADE_LEVEL[] =
    "wmap 1\nsize 9 5\norigin -1 0\nterrain . open 1 a\nterrain # solid 1 b\n"
    "marker -1 0 player\nmarker 7 4 monster\nmarker 7 0 monster\n"
    "marker 0 0 power\nmarker 3 4 power\nmarker 4 0 gem\nmarker 1 2 crate\n"
    "marker 3 2 target\nmarker -1 4 exit\nrows\n"
    ".........\n...#..#..\n.........\n...#..#..\n.........\n";

static inline WitsGame *start_level(double chance) {
    WitsMap *map;
    WitsGame *game;
    OK(wits_map_parse(ARCADE_LEVEL, sizeof ARCADE_LEVEL - 1, &map, NULL));
    OK(wits_arcade_create(map, &(WitsArcadeSettings){chance, chance, 3}, &game, NULL));
    wits_map_destroy(map);
    return game;
}

static inline void search(const WitsGame *game) {
    const WitsRules *rules = wits_game_rules(game);
    WitsThinkerSettings settings = wits_default_thinker_settings();
    settings.work = 100 * rules->step_work;
    for (settings.method = WITS_METHOD_BEST_FIRST; settings.method <= WITS_METHOD_RANDOM;
         settings.method++) {
        WitsThinker *thinker;
        WitsGame *next;
        OK(wits_thinker_create(game, &settings, &thinker, NULL));
        while (!wits_thinker_thought(thinker).is_done)
            OK(wits_thinker_think(thinker, 50, NULL));
        OK(wits_game_clone(game, &next, NULL));
        OK(wits_game_apply(next, wits_thinker_thought(thinker).action, NULL));
        wits_game_destroy(next);
        wits_thinker_destroy(thinker);
    }
    float probes[WITS_PROBES];
    OK(wits_probe(game, settings.work, 0, probes, NULL));
}

static inline bool play_at_random(WitsGame *game, WitsRandom *random) {
    int32_t count;
    const int32_t *actions = wits_game_actions(game, &count);
    if (count)
        OK(wits_game_apply(game, actions[below(random, count)], NULL));
    return wits_game_outcome(game).player != WITS_NOBODY;
}

/// The checksum would stop these, so they go to the rules themselves. Returns how many it refused.
static inline int32_t load_damaged(const WitsGame *game, WitsRandom *random) {
    const WitsRules *rules = wits_game_rules(game);
    size_t size = rules->save(wits_game_state(game, rules), NULL);
    int32_t refused = 0;
    for (int32_t trial = 0; trial < 40; trial++) {
        WitsGame *draft, *loaded;
        uint8_t *bytes = malloc(size);
        rules->save(wits_game_state(game, rules), bytes);
        bytes[below(random, (int32_t)size)] ^= 1 << below(random, 8);
        OK(wits_game_clone(game, &draft, NULL));
        void *state = (void *)wits_game_state(draft, rules);
        if (rules->load(state, bytes, size - !trial, rules->version, NULL) == WITS_OK) {
            OK(wits_game_create(rules, state, &loaded, NULL));
            for (int32_t turn = 0; turn < 3; turn++)
                play_at_random(loaded, random);
            wits_game_destroy(loaded);
        } else {
            refused++;
        }
        wits_game_destroy(draft);
        free(bytes);
    }
    return refused;
}

/// Destroys the game.
static inline void try_out(WitsGame *game, int32_t turns) {
    WitsRandom random = {1};
    do {
        search(game);
        CHECK(load_damaged(game, &random) > 0);
    } while (play_at_random(game, &random) && --turns);
    wits_game_destroy(game);
}

static inline WitsGame *start_battle(const WitsScenario *scenario) {
    WitsBattleSettings settings = wits_default_battle_settings(0);
    WitsBattle *battle;
    WitsGame *game;
    OK(wits_battle_create(scenario, &settings, &battle, NULL));
    OK(wits_battle_game_create(battle, &game, NULL));
    wits_battle_destroy(battle);
    return game;
}

#endif
