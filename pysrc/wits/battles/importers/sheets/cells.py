"""The values in a spreadsheet's cells, as people type them."""

import re

from wits.battles.importers.sheets.columns import STAT_NAMES, name_key
from wits.battles.importers.sheets.tables import Cell
from wits.battles.scenario import is_formula
from wits.errors import InputError
from wits.io.spreadsheets import parse_number, plain_text

_YES = ("yes", "y", "true", "1", "x", "on", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "si")
_NO = ("no", "n", "false", "0", "off", "nein", "falsch", "non", "faux")
_TARGETS = {
    "enemy": "oneenemy singleenemy single foe opponent",
    "ally": "oneally singleally friend",
    "self": "user",
    "fallen_ally": "fallenally deadally",
    "all_enemies": "allenemies enemies allfoes",
    "all_allies": "allallies allies party",
}


def _parse_number(cell: Cell) -> float | None:
    value = parse_number(cell.text.lstrip("'=*xX×"), cell.decimal_mark)
    return None if value is None else round(value, 6)


def number(cell: Cell) -> float:
    value = _parse_number(cell)
    if value is None:
        raise InputError(f"{cell.place}: expected a number, not '{cell.text}'")
    return value


def chance(cell: Cell) -> float:
    """A share of 1, which a column may give as 0.95, 95% or 95."""
    value = number(cell)
    if "%" in cell.text:
        return value
    if value >= 2 and not cell.in_percent:
        raise InputError(
            f"{cell.place}: this column has shares of 1; write {cell.text}% if so meant"
        )
    return round(value / 100, 6) if cell.in_percent else value


def flag(cell: Cell) -> bool:
    if cell.text.casefold() not in _YES + _NO:
        raise InputError(f"{cell.place}: expected yes or no, not '{cell.text}'")
    return cell.text.casefold() in _YES


def target(cell: Cell) -> str:
    """An unknown word is passed on, for the library to refuse with the list of targets."""
    word = name_key(cell.text)
    return next((key for key, more in _TARGETS.items() if word in (key, *more.split())), cell.text)


def formula(cell: Cell) -> float | str:
    if "%" in cell.text:
        raise InputError(
            f"{cell.place}: '{cell.text}' does not say of what; write it as in b.max_hp * 0.1"
        )
    if (value := _parse_number(cell)) is not None:
        return value
    text = re.sub(
        r"\b([ab])\.(\w+)",
        lambda stat: f"{stat[1]}.{_stat_named(stat[2])}",
        plain_text(cell.text).lower(),
    )
    # A comma between digits parts the arguments of "max(1,5)", but is a decimal one in "2 * 1,5".
    with_points = re.sub(r"(?<=\d),(?=\d)", ".", text).replace(";", ",")
    return with_points if not is_formula(text) and is_formula(with_points) else text


def _stat_named(name: str) -> str:
    return name if name in ("hp", "mp") else STAT_NAMES.get(name_key(name), name)


def names(cell: Cell) -> list[str]:
    listed = [name.strip() for name in re.split("[,;|\n、]", cell.text)]
    return [name for name in listed if name and name.casefold() != "none"]
