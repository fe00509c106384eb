/// Reading a TileMapLayer's `tile_map_data`, which is too long for a script to walk.
#ifndef WITS_GODOT_TILE_DATA_H
#define WITS_GODOT_TILE_DATA_H

#include "binding.h"

/// Puts into a Dictionary, for each kind of tile, the positions of all such tiles under the coords
/// of one of them. A position is `axes` of the coords plus `stagger` of their lowest bits. False
/// when memory runs out.
bool group_tile_data(const void *bytes, const GdTransform2D *axes, const GdTransform2D *stagger,
                     void *dictionary);

/// Sets a PackedVector2Array to coords among which are all whose tiles differ.
void compare_tile_data(const void *before, const void *after, void *array);

#endif
