/// Every reader refuses or accepts damaged input, and never reads out of bounds or leaks.
/// Arguments: a .wmap, a .map, its .scen and an .onnx.
#include "check.h"

typedef bool (*Reader)(const char *text, size_t length);

static bool read_map(const char *text, size_t length) {
    WitsMap *map, *again;
    WitsGrid *grid = scattered_grid(NULL, (WitsRect){0, 0, 0, 0}, 0);
    char *written;
    bool accepted = wits_map_parse(text, length, &map, &(WitsError){""}) == WITS_OK;
    if (accepted) {
        OK(wits_map_to_grid(map, grid, NULL));
        OK(wits_map_format(map, &written, NULL));
        OK(wits_map_parse(written, strlen(written), &again, NULL));
        CHECK(!memcmp(map->cells, again->cells, (size_t)(map->bounds.width * map->bounds.height)));
        wits_free(written);
        wits_map_destroy(again);
    }
    wits_map_destroy(map);
    wits_grid_destroy(grid);
    return accepted;
}

static bool read_problems(const char *text, size_t length) {
    WitsProblem *problems;
    int32_t count;
    WitsStatus status = wits_problems_parse(text, length, (WitsRect){0, 0, 5, 4}, &problems, &count,
                                            &(WitsError){""});
    wits_free(problems);
    return status == WITS_OK;
}

/// The runtime's path is wrong on purpose, so a file that Wits's own reader accepts gets that far.
static bool read_model(const char *text, size_t length) {
    WitsModel *model;
    return wits_model_load(text, length, "./no-runtime", &model, &(WitsError){""}) ==
           WITS_UNAVAILABLE;
}

static bool read_formula(const char *text, size_t length) {
    char formula[128] = "";
    WitsScenario *scenario = brawl(memcpy(formula, text, length));
    WitsBattle *battle = NULL;
    WitsBattleSettings settings = wits_default_battle_settings(0);
    if (scenario) {
        OK(wits_battle_create(scenario, &settings, &battle, NULL));
        OK(wits_battle_act(battle, wits_policy_choose(battle, WITS_POLICY_SCRIPTED, NULL), NULL));
    }
    wits_battle_destroy(battle);
    wits_scenario_destroy(scenario);
    return scenario;
}

static bool read_algorithm(const char *text, size_t length) {
    char description[128] = "";
    WitsAlgorithm algorithm;
    return wits_algorithm_parse(memcpy(description, text, length), &algorithm, &(WitsError){""}) ==
           WITS_OK;
}

static void damage(Reader read, const char *sound, size_t length, int32_t trials) {
    CHECK(read(sound, length));
    WitsRandom random = {length};
    int32_t refused = 0;
    for (int32_t trial = 0; trial < trials; trial++) {
        size_t kept = trial % 4 ? length : 1 + (size_t)below(&random, (int32_t)length);
        char *copy = memcpy(malloc(kept), sound, kept);
        for (int32_t changes = below(&random, 4); changes >= 0; changes--) {
            char byte =
                trial % 2 ? sound[below(&random, (int32_t)length)] : (char)below(&random, 256);
            copy[below(&random, (int32_t)kept)] = byte;
        }
        refused += !read(copy, kept);
        free(copy);
    }
    CHECK(refused > 0 && refused < trials);
}

static void damage_file(Reader read, const char *path, int32_t trials) {
    static char content[1 << 20];
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t length = fread(content, 1, sizeof content, file);
    fclose(file);
    damage(read, content, length, trials);
}

int main(int argc, char **argv) {
    static const char formula[] = "if(b.hp < 9e1, max(a.attack, -2) / 3.5, sqrt(a.mp) * (1 + 2))";
    static const char algorithm[] = "lrta:w=1.5,wc=2e0,b=0.25,lop=max,da=1,expendable=true";
    CHECK(argc == 5);
    damage_file(read_map, argv[1], 20000);
    damage_file(read_map, argv[2], 20000);
    damage_file(read_problems, argv[3], 20000);
    damage_file(read_model, argv[4], 3000);
    damage(read_formula, formula, strlen(formula), 20000);
    damage(read_algorithm, algorithm, strlen(algorithm), 20000);
    return 0;
}
