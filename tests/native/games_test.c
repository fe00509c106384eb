/// Search and loading, under the sanitizers. tactics_test.c does the same for battles on maps.
#include "games.h"

int main(void) {
    WitsGame *game;
    WitsFreecell deal;
    OK(wits_freecell_deal(1, &deal, NULL));
    OK(wits_game_create(wits_freecell_rules(), &deal, &game, NULL));
    try_out(game, 20);
    OK(wits_game_create(wits_pentago_rules(), &(WitsPentago){{0, 0}}, &game, NULL));
    try_out(game, 20);

    WitsScenario *scenario = brawl("a.attack");
    try_out_battle(scenario, 20);
    wits_scenario_destroy(scenario);
    return 0;
}
