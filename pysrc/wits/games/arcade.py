"""Small games for one player on painted maps. See wits/arcade.h for the markers."""

from wits.games.game import Game
from wits.maps import Map
from wits.maps.map import Marker
from wits.native import create, ffi, lib, seed_bits, text


class Arcade(Game):
    def __init__(self, level: Map, slip: float = 0, wander: float = 0, seed: int = 0) -> None:
        """`slip` and `wander` are the chances that the player, and a monster, steps at random."""
        settings = ffi.new("WitsArcadeSettings *", (slip, wander, seed_bits(seed)))
        super().__init__(create("Game", lib.wits_arcade_create, level.to_native(), settings))

    @property
    def power(self) -> int:
        """For how many more moves monsters can be caught."""
        return int(lib.wits_arcade_power(self.handle))

    def pieces(self) -> list[Marker]:
        """Where the level's markers now are."""
        pieces = ffi.new("WitsPiece[]", lib.WITS_MAX_PIECES)
        return [
            Marker(text(lib.wits_piece_name(piece.kind)), (piece.cell.x, piece.cell.y))
            for piece in pieces[0 : lib.wits_arcade_pieces(self.handle, pieces)]
        ]
