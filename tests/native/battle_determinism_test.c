/// One digest of many battles. Lockstep games need it to be equal on every platform, so a change to
/// it is a change to the rules or to a fixed policy.
#include <inttypes.h>

#include "check.h"

int main(void) {
    WitsRandom hash = {0};
    WitsScenario *scenario = brawl("a.attack * 1.7 + sqrt(b.hp) / 3");
    for (uint64_t seed = 0; seed < 60; seed++) {
        WitsBattle *battle;
        WitsBattleSettings settings = wits_default_battle_settings(seed);
        OK(wits_battle_create(scenario, &settings, &battle, NULL));
        for (int32_t choice; (choice = wits_policy_choose(battle, seed % 3, NULL)) >= 0;) {
            OK(wits_battle_act(battle, choice, NULL));
            hash.state ^= wits_battle_hash(battle);
            hash.state = wits_random_next(&hash);
        }
        wits_battle_destroy(battle);
    }
    wits_scenario_destroy(scenario);
    printf("%" PRIx64 "\n", hash.state);
    CHECK(hash.state == UINT64_C(0xac534c31216976f3));
    return 0;
}
