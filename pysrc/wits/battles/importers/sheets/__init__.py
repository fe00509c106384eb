"""Scenarios from a spreadsheet's tables of skills, statuses, units, teams and rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from wits.battles import Scenario
from wits.battles.importers.imported import ImportedScenario, Notes
from wits.battles.importers.sheets import entries
from wits.battles.importers.sheets.draft import Draft
from wits.battles.importers.sheets.tables import Row, read_tables
from wits.battles.importers.sheets.teams import write_teams
from wits.errors import InputError, located

_WRITERS = {
    "statuses": entries.write_status,
    "skills": entries.write_skill,
    "units": entries.write_unit,
}


def import_sheets(paths: Sequence[Path], into: Mapping[str, Any] | None) -> ImportedScenario:
    if into is not None:
        with located("the scenario to merge into"):
            Scenario(into)
    notes, draft = Notes(), Draft(into)
    rows: dict[str, list[Row]] = defaultdict(list)
    for path in paths:
        tables = read_tables(path, notes)
        if not any(table.rows for table in tables):
            raise InputError(f"{path}: there are no rows below the column names")
        for table in tables:
            rows[table.kind] += table.rows

    for row in rows["rules"]:
        entries.write_fields(draft, draft.data.setdefault("rules", {}), "rules", row, ())
    for kind, write in _WRITERS.items():
        for row in rows[kind]:
            write(draft, draft.claim(kind, row), row)
            draft.places[kind] = row.place  # The last row is the one past a limit.
    _complete_units(draft, notes)
    write_teams(draft, rows["teams"] + _memberships(rows["units"]), notes)
    return ImportedScenario(draft.finish(), notes.lines())


def _memberships(units: Sequence[Row]) -> list[Row]:
    """The rows of a table of teams that say the same as the units' team column."""
    rows = []
    for place, cells in units:
        if "team" in cells:
            count = {"count": cells["count"]} if "count" in cells else {}
            unit = cells.get("id") or cells["name"]
            rows.append(Row(place, {"name": cells["team"], "members": unit, **count}))
    return rows


def _complete_units(draft: Draft, notes: Notes) -> None:
    """Adds what a battle needs, so that one table can be imported before the others exist."""
    skills, units = draft.data["skills"], draft.data["units"]
    if not units:
        stats = {"max_hp": 100, "max_mp": 50, "attack": 10, "magic": 10}
        units.append({"id": "stand_in", "name": "Stand-in", "stats": stats})
        notes.add("There is no table of units, so a stand-in was added")
    unskilled = [unit for unit in units if "skills" not in unit]
    if unskilled and not skills:
        damage = {"type": "damage", "amount": "max(1, a.attack * 2 - b.defense)"}
        skills.append({"id": "attack", "name": "Attack", "target": "enemy", "effects": [damage]})
        notes.add("There is no table of skills, so a plain attack was added")
    for unit in unskilled:
        unit["skills"] = [skill["id"] for skill in skills]
        notes.add("No skills were listed, so these have all", unit.get("name", unit["id"]))
