/// WitsGameCore's methods for arcade games.
#include "game_core.h"

static WitsStatus start_level(GameCore *self, Arguments arguments, WitsError *error) {
    WitsMap *map;
    int64_t length;
    const char *text = gd_elements(GD_PACKED_BYTE_ARRAY, arguments[0], &length);
    const WitsArcadeSettings settings = {ARGUMENT(double, 1), ARGUMENT(double, 2),
                                         ARGUMENT(uint64_t, 3)};
    WITS_TRY(check_unstarted(self, error));
    WITS_TRY(wits_map_parse(text, (size_t)length, &map, error));
    WitsStatus status = wits_arcade_create(map, &settings, &self->game, error);
    wits_map_destroy(map);
    return status;
}

METHOD(GameCore, start_arcade) {
    WitsError error;
    answer(result, start_level(self, arguments, &error), &error);
}

METHOD(GameCore, get_arcade_pieces) {
    WitsPiece pieces[WITS_MAX_PIECES];
    int32_t count = self->game ? wits_arcade_pieces(self->game, pieces) : 0;
    gd_reset(GD_ARRAY, result);
    for (int32_t i = 0; i < count; i++) {
        GdValue entry = gd_empty(GD_DICTIONARY);
        gd_put_text(&entry, "name", wits_piece_name(pieces[i].kind));
        gd_put(&entry, "cell", GD_VECTOR2I, &pieces[i].cell);
        gd_append(result, GD_DICTIONARY, &entry);
    }
}

METHOD(GameCore, get_arcade_power) {
    RESULT(int64_t) = self->game ? wits_arcade_power(self->game) : 0;
}

const Method ARCADE_METHODS[] = {
    {"start_arcade",
     start_arcade,
     GD_STRING,
     {{"map", GD_PACKED_BYTE_ARRAY}, {"slip", GD_FLOAT}, {"wander", GD_FLOAT}, {"seed", GD_INT}}},
    {"get_arcade_pieces", get_arcade_pieces, GD_ARRAY},
    {"get_arcade_power", get_arcade_power, GD_INT},
    {0},
};
