/// Prints a selector's scores for some trips, a line for each, using the ONNX Runtime that lies
/// beside the library. Its argument is the model.
#include "../native/check.h"

int main(int argc, char **argv) {
    static char content[1 << 20];
    CHECK(argc == 2);
    FILE *file = fopen(argv[1], "rb");
    CHECK(file);
    size_t size = fread(content, 1, sizeof content, file);
    fclose(file);

    WitsModel *model;
    WitsError error;
    if (wits_model_load(content, size, NULL, &model, &error) != WITS_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    WitsRandom random = {3};
    WitsGrid *grid = scattered_grid(&random, (WitsRect){0, 0, 90, 70}, 1500);
    WitsSelector *selector;
    OK(wits_selector_create(model, grid, &selector, NULL));
    int32_t members, choice;
    wits_selector_portfolio(selector, &members);
    for (int32_t trip = 0; trip < 20; trip++) {
        WitsRequest request = {{trip, 3 * trip}, {89 - 2 * trip, 69 - trip}, 4 << trip % 6, 0};
        float scores[WITS_MAX_PORTFOLIO];
        OK(wits_selector_choose(selector, &request, 1, &choice, scores, NULL));
        printf("scores");
        for (int32_t i = 0; i < members; i++)
            printf(" %.7f", (double)scores[i]);
        printf("\n");
    }
    wits_selector_destroy(selector);
    wits_grid_destroy(grid);
    wits_model_destroy(model);
    return 0;
}
