"""Positions in a CSV file: a column `board`, and optionally `to_move` and `value`."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from wits.errors import InputError, located
from wits.games.pentago.boards import PLAYERS, Boards, mover, parse_board
from wits.games.pentago.solver import NO_VALUE, Positions
from wits.io.files import read_file
from wits.io.spreadsheets import SUMMARY, Line, parse_number, read_sheet

MAX_SHEET_MEGABYTES = 64
_COLUMNS = ("board", "to_move", "value")
_VALUES = {"win": 1, "tie": 0, "draw": 0, "loss": -1, "": NO_VALUE}


def read_positions(path: Path) -> Positions:
    """A position whose value the file does not give has NO_VALUE."""
    content = read_file(path, MAX_SHEET_MEGABYTES)
    with located(path):
        names, rows = _find_header(read_sheet(content).lines)
        boards, values = [], []
        for line, cells in rows:
            with located(f"line {line}"):
                if any(cells[len(names) :]):
                    raise InputError(f"the row has more cells than the header's {len(names)}")
                row = dict(zip(names, cells, strict=False))
                boards.append(_read_board(row))
                values.append(_read_value(row.get("value", "")))
        if not boards:
            raise InputError("there are no positions below the header")
    return Positions(np.array(boards), np.array(values, np.int8))


def _find_header(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The names in the header, and the lines below it."""
    for index, line in enumerate(lines):
        names = ["_".join(name.lower().replace("-", " ").split()) for name in line.cells]
        if "board" in names:
            _check_names(names, line.number)
            return names, [x for x in lines[index + 1 :] if not SUMMARY.fullmatch(x.filled[0])]
    raise InputError(f"expected a row of column names, such as: {', '.join(_COLUMNS)}")


def _check_names(names: list[str], line: int) -> None:
    for name in _COLUMNS:
        if names.count(name) > 1:
            raise InputError(f"line {line}: there are two columns named '{name}'")


def _read_board(row: Mapping[str, str]) -> Boards:
    board = parse_board(row.get("board", ""))
    player, stated = PLAYERS[mover(board)], row.get("to_move", "")
    if stated and stated.upper() != player:
        raise InputError(f"to_move is '{stated[:20]}', but by the stone counts it is {player}")
    return board


def _read_value(text: str) -> int:
    if text.lower() in _VALUES:
        return _VALUES[text.lower()]
    number = parse_number(text.replace(",", "."), ".")
    if number is not None and number in (1, 0, -1):
        return int(number)
    raise InputError(f"the value is '{text[:20]}', but must be 1, 0 or -1")
