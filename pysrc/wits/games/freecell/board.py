"""Positions and moves."""

from pathlib import Path
from typing import Any, Self

from wits.errors import InputError, located
from wits.io.files import decode_text, read_file
from wits.native import c_text, call, ffi, lib, text

#: Nothing is tuned or trained on these.
TEST_DEALS = range(1, 32_001)
#: For the scores that training reports, by which a network's design is chosen.
HELD_OUT_DEALS = range(32_001, 100_001)
#: The solver's weights are chosen on these.
TUNING_DEALS = range(100_001, 1_000_001)
TRAINING_DEALS = range(1_000_001, lib.WITS_FREECELL_MAX_DEAL + 1)


def _name(move: int) -> str:
    name = ffi.new("char[3]")
    lib.wits_freecell_name_move(move, name)
    return text(name)


#: By number: from and to, with columns 1 to 8, cells a to d, and h for any home.
MOVE_NAMES = tuple(map(_name, range(lib.WITS_FREECELL_MOVES)))


class Board:
    """A position. Its `str` is fc-solve's board text."""

    def __init__(self, handle: Any) -> None:
        self.handle = handle

    @classmethod
    def deal(cls, number: int) -> Self:
        """Microsoft's deal of this number."""
        if abs(number) >= 2**63:
            raise InputError(f"there is no deal {number}")
        handle = ffi.new("WitsFreecell *")
        call(lib.wits_freecell_deal, number, handle)
        return cls(handle)

    @classmethod
    def parse(cls, board_text: str) -> Self:
        # A board copied from a web page has spaces that do not break.
        handle, content = ffi.new("WitsFreecell *"), c_text(board_text.replace("\xa0", " "))
        call(lib.wits_freecell_parse, content, len(content), handle)
        return cls(handle)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        content = read_file(Path(path), 1)
        with located(path):
            return cls.parse(decode_text(content))

    def __str__(self) -> str:
        written = ffi.new("char[]", lib.WITS_FREECELL_TEXT)
        lib.wits_freecell_format(self.handle, written)
        return text(written)
