"""Writes a row into its skill, status or unit. A blank cell leaves its field as it is."""

from collections.abc import Callable
from typing import Any

from wits.battles.importers.imported import Entry
from wits.battles.importers.sheets import cells
from wits.battles.importers.sheets.columns import STATS
from wits.battles.importers.sheets.draft import Draft
from wits.battles.importers.sheets.tables import Cell, Row
from wits.errors import InputError

#: How a field is read, unless it is a plain number or a reference.
_READERS: dict[str, Callable[[Cell], Any]] = {
    **dict.fromkeys(("description", "role"), lambda cell: cell.text),
    **dict.fromkeys(("harmful", "stun", "silence", "spell"), cells.flag),
    **dict.fromkeys(("hit_chance", "critical_chance", "variance"), cells.chance),
    **dict.fromkeys(("stats.accuracy", "stats.evasion", "stats.critical"), cells.chance),
    **dict.fromkeys(("damage", "heal"), cells.formula),
    "target": cells.target,
}
_REFERENCES = {"skills": "skills", "passives": "statuses", "immunities": "statuses"}
_AMOUNTS = ("revive", "damage", "heal", "restore_mp")
_EFFECT_COLUMNS = (*_AMOUNTS, "drain", "cleanse", "status", "status_chance")


def write_fields(draft: Draft, entry: Entry, path: str, row: Row, skip: tuple[str, ...]) -> None:
    for field, cell in row.cells.items():
        if field in skip or (field == "element" and not cells.names(cell)):
            continue
        field = f"stats.{field}" if field in STATS else field
        group, _, key = field.partition(".")
        value: Any
        if field in _REFERENCES:
            value = draft.ids_in(_REFERENCES[field], cell)
        elif field == "element":
            value = draft.element(cell.text)
        else:
            value = _READERS.get(field, cells.number)(cell)
        if key:
            key = draft.element(key) if group == "element_rates" else key
            entry.setdefault(group, {})[key] = value
        else:
            entry[field] = value
        draft.places[".".join(filter(None, (path, group, key)))] = cell.place


def write_status(draft: Draft, index: int, row: Row) -> None:
    status = draft.data["statuses"][index]
    is_new = status.keys() <= {"id", "name"}
    write_fields(draft, status, f"statuses[{index}]", row, ("id", "name"))
    if is_new and "harmful" not in status and any(map(status.get, ("damage", "stun", "silence"))):
        status["harmful"] = True


def write_unit(draft: Draft, index: int, row: Row) -> None:
    unit = draft.data["units"][index]
    unit.setdefault("stats", {})
    write_fields(draft, unit, f"units[{index}]", row, ("id", "name", "team", "count"))


def write_skill(draft: Draft, index: int, row: Row) -> None:
    skill, path = draft.data["skills"][index], f"skills[{index}]"
    write_fields(draft, skill, path, row, ("id", "name", *_EFFECT_COLUMNS))
    effects = skill.setdefault("effects", [])

    def effect(cell: Cell, **wanted: str) -> Entry:
        """The skill's first effect of this kind on its target, which is added if there is none."""
        alike = (each for each in effects if wanted.items() <= each.items())
        found: Entry = next((each for each in alike if each.get("on") != "user"), wanted)
        if found is wanted:
            effects.append(found)
        draft.places[f"{path}.effects[{effects.index(found)}]"] = cell.place
        return found

    def refine(changed: Entry, key: str, cell: Cell) -> None:
        changed[key] = cells.chance(cell)
        draft.places[f"{path}.effects[{effects.index(changed)}].{key}"] = cell.place

    for kind in _AMOUNTS:
        if (cell := row.cells.get(kind)) and (amount := cells.formula(cell)):
            effect(cell, type=kind)["amount"] = amount
    if (cell := row.cells.get("drain")) and cells.chance(cell):
        damage = next((each for each in effects if each["type"] == "damage"), None)
        if damage is None:
            raise InputError(f"{cell.place}: only a skill that does damage can drain")
        refine(damage, "drain", cell)
    if (cell := row.cells.get("cleanse")) and cells.flag(cell):
        effect(cell, type="cleanse")
    if cell := row.cells.get("status"):
        for status in draft.ids_in("statuses", cell):
            given = effect(cell, type="status", status=status)
            if "status_chance" in row.cells:
                refine(given, "chance", row.cells["status_chance"])
    skill.setdefault("target", _likely_target(draft, effects))
    skill["effects"] = skill.pop("effects")


def _likely_target(draft: Draft, effects: list[Entry]) -> str:
    harmful = {status["id"] for status in draft.data["statuses"] if status.get("harmful")}
    if any(effect["type"] == "revive" for effect in effects):
        return "fallen_ally"
    if any(effect["type"] == "damage" or effect.get("status") in harmful for effect in effects):
        return "enemy"
    return "ally" if effects else "self"
