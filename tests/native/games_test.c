/// Search and loading, under the sanitizers. tactics_test.c does the same for battles on maps.
#include <inttypes.h>

#include "games.h"

/// A digest of how games end with each specialist, and with a vote. It is equal on every platform.
static uint64_t digest_plays(void) {
    const char *teams[] = {"random", "one_step", "best_first", "alpha_beta",
                           "mcts",   "olets",    "evolution",  "best_first evolution mcts"};
    uint64_t digest = 0;
    WitsGeneralistSettings settings = wits_default_generalist_settings();
    settings.work = 2000;
    for (size_t i = 0; i < 2 * sizeof teams / sizeof *teams; i++) {
        WitsGame *game = start_level(i % 2 ? 0.2 : 0);
        WitsGeneralist *player;
        WitsPlay play;
        settings.team = teams[i / 2];
        OK(wits_generalist_create(&settings, &player, NULL));
        OK(wits_play(game, &player, 40, &play, NULL));
        digest = digest * 31 + wits_game_hash(game) + (uint64_t)play.work[0];
        wits_generalist_destroy(player);
        wits_game_destroy(game);
    }
    return digest;
}

int main(void) {
    WitsGame *game;
    WitsFreecell deal;
    OK(wits_freecell_deal(1, &deal, NULL));
    OK(wits_game_create(wits_freecell_rules(), &deal, &game, NULL));
    try_out(game, 20);
    OK(wits_game_create(wits_pentago_rules(), &(WitsPentago){{0, 0}}, &game, NULL));
    try_out(game, 20);

    WitsScenario *scenario = brawl("a.attack");
    try_out(start_battle(scenario), 20);
    wits_scenario_destroy(scenario);

    try_out(start_level(0.2), 20);
    printf("%" PRIx64 "\n", digest_plays());
    CHECK(digest_plays() == UINT64_C(0xf7fb02e533f77bfd));
    return 0;
}
