/// FreeCell behind the interface of every game.
#include "base/error.h"
#include "games/freecell/board.h"

static int32_t legal_actions(const void *state, int32_t *actions) {
    int32_t count = 0;
    for (int32_t move = 0; move < WITS_FREECELL_MOVES; move++)
        if (wits_freecell_is_legal(state, wits_freecell_places(move)))
            actions[count++] = move;
    return count;
}

static int32_t useful_actions(const void *state, int32_t *actions) {
    actions[0] = wits_freecell_safe_move(state);
    if (actions[0] >= 0)
        return 1;
    Move moves[MAX_DISTINCT_MOVES];
    int32_t count = wits_freecell_distinct_moves(state, CELLS, moves);
    for (int32_t i = 0; i < count; i++)
        actions[i] = wits_freecell_move(moves[i].from, moves[i].to);
    return count;
}

/// Where any move is legal, so is a distinct one.
static WitsOutcome outcome(const void *state) {
    Move moves[MAX_DISTINCT_MOVES];
    bool can_move = wits_freecell_distinct_moves(state, CELLS, moves) > 0;
    return (WitsOutcome){can_move ? 0 : WITS_NOBODY, is_won(state) ? 0 : WITS_NOBODY, 0};
}

static WitsStatus apply(void *state, int32_t action, WitsError *error) {
    return wits_freecell_apply(state, action, error);
}

static WitsStatus observe(const void *state, float *numbers, WitsError *error) {
    (void)error;
    wits_freecell_encode(state, 1, numbers);
    return WITS_OK;
}

static uint64_t hash(const void *state) {
    return wits_freecell_hash(state);
}

/// A state is saved as its board text, so that one reader decides what is possible.
static size_t save(const void *state, uint8_t *bytes) {
    char text[WITS_FREECELL_TEXT];
    wits_freecell_format(state, text);
    if (bytes)
        memcpy(bytes, text, strlen(text));
    return strlen(text);
}

static WitsStatus load(void *state, const uint8_t *bytes, size_t size, int32_t version,
                       WitsError *error) {
    (void)version;
    return wits_freecell_parse((const char *)bytes, size, state, error);
}

static WitsStatus name_action(const void *state, int32_t action, char *name, WitsError *error) {
    (void)state, (void)error;
    wits_freecell_name_move(action, name);
    return WITS_OK;
}

/// Scaled so that a move weighs half a unit, as it does in the usual settings of a thinker.
static double distance(const void *state) {
    WitsFreecellSettings settings = wits_default_freecell_settings();
    return (double)wits_freecell_distance(state, settings.weights) /
           (2 * settings.weights[WITS_FREECELL_TERM_MOVES]);
}

const WitsRules *wits_freecell_rules(void) {
    static const WitsRules rules = {
        .name = "freecell",
        .schema = "freecell 17x1x68 168",
        .version = 1,
        .player_count = 1,
        .action_count = WITS_FREECELL_MOVES,
        .observation_shape = {WITS_FREECELL_CHANNELS, 1, WITS_FREECELL_LENGTH},
        .step_work = 8,
        .state_size = sizeof(WitsFreecell),
        .outcome = outcome,
        .legal_actions = legal_actions,
        .apply = apply,
        .observe = observe,
        .hash = hash,
        .save = save,
        .load = load,
        .name_action = name_action,
        .useful_actions = useful_actions,
        .distance = distance,
    };
    return &rules;
}
