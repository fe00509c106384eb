"""Scenarios from RPG Maker MV and MZ: the starting party against one troop."""

import re
from collections import Counter
from pathlib import Path
from statistics import fmean, mode
from typing import Any

from wits.battles import Scenario
from wits.battles.importers.imported import Entry, ImportedScenario, Notes, make_id
from wits.battles.importers.rpg_maker.battlers import (
    Battler,
    gather_actor,
    gather_enemy,
    make_unit,
)
from wits.battles.importers.rpg_maker.database import Database, Record, is_blank
from wits.battles.importers.rpg_maker.skills import Skills
from wits.battles.importers.rpg_maker.states import MAX_ROUNDS, Statuses
from wits.battles.importers.rpg_maker.traits import LUCK
from wits.errors import InputError, listed, located
from wits.native import lib

_PARTY_SIZE = 4
_CRITICAL_MULTIPLIER = 3
#: "Actors" or "Enemies", and a number in that file.
_Key = tuple[str, int]


def import_rpg_maker(folder: Path, troop: str | None, level: int | None) -> ImportedScenario:
    database, notes = Database(folder), Notes()
    with located(folder):
        troops = _list_troops(database)
        chosen = _choose_troop(troops, troop)
        sides = _party(database), _enemies(database, chosen, notes)
        battlers = _gather(database, [*sides[0], *sides[1]], level, notes)
        levels = [database["Actors"][number]["initialLevel"] for _, number in sides[0]]
        constants = {
            "luk": round(fmean(battlers[key].parameters[LUCK] for key in sides[0] + sides[1])),
            "level": level or round(fmean(levels)),
            "tp": 0,
        }
        elements = _elements(database, notes)
        statuses = Statuses(database, elements, notes)
        skills = Skills(database, elements, statuses, constants, notes)
        ids: dict[_Key, str] = {}
        units = []
        for key, battler in battlers.items():
            ids[key] = make_id(battler.name, ids.values())
            units.append({"id": ids[key], **make_unit(battler, elements, statuses, skills, notes)})
        data = {
            "version": lib.WITS_SCENARIO_VERSION,
            "name": database.system["gameTitle"] or folder.resolve().parent.name,
            "rules": _rules(database, notes),
            "elements": list(elements.values()),
            "statuses": list(statuses.entries.values()),
            "skills": list(skills.entries.values()),
            "units": units,
            "teams": [
                _team(name, [ids[key] for key in side])
                for name, side in zip(("Party", troops.get(chosen, "Enemies")), sides, strict=True)
            ],
        }
        _note_the_rest(database, notes)
        return ImportedScenario(Scenario(data), notes.lines(), troops, chosen)


def _list_troops(database: Database) -> dict[int, str]:
    return {
        number: troop["name"] or f"Troop {number}"
        for number, troop in database["Troops"].items()
        if any(member["enemyId"] in database["Enemies"] for member in troop["members"])
    }


def _choose_troop(troops: dict[int, str], wanted: str | None) -> int:
    """A troop's number, or 0 if the project has none."""
    if wanted is None:
        return next(iter(troops), 0)
    for number, name in troops.items():
        if wanted.strip().casefold() in (str(number), name.casefold()):
            return number
    names = listed([f"'{name}'" for name in dict.fromkeys(troops.values())], most=24)
    raise InputError(f"there is no troop '{wanted}'; the troops are {names}")


def _named(database: Database, table: str) -> list[_Key]:
    return [(table, n) for n, record in database[table].items() if not is_blank(record["name"])]


def _party(database: Database) -> list[_Key]:
    starting = [("Actors", n) for n in database.system["partyMembers"] if n in database["Actors"]]
    if not (party := starting or _named(database, "Actors")):
        raise InputError("Actors.json has no actor")
    return party[:_PARTY_SIZE]


def _enemies(database: Database, number: int, notes: Notes) -> list[_Key]:
    if not number:
        if not (enemies := _named(database, "Enemies")):
            raise InputError("Enemies.json has no enemy")
        notes.add("There is no troop, so the party fights the first enemy")
        return enemies[:1]
    troop = database["Troops"][number]
    members = [member for member in troop["members"] if member["enemyId"] in database["Enemies"]]
    if any(member.get("hidden") for member in members):
        notes.add("Enemies that appear halfway are there from the start", troop["name"])
    if any(len(page["list"]) > 1 for page in troop["pages"]):
        notes.add("Battle events were left out", troop["name"])
    if len(database["Troops"]) > 1:
        notes.add(f"A scenario holds one troop, and this one holds '{troop['name']}'")
    return [("Enemies", member["enemyId"]) for member in members]


def _gather(
    database: Database, fighting: list[_Key], level: int | None, notes: Notes
) -> dict[_Key, Battler]:
    """Those who fight come first, so that the limit on units never leaves them out."""
    battlers: dict[_Key, Battler] = {}
    for key in dict.fromkeys(fighting + _named(database, "Actors") + _named(database, "Enemies")):
        record = database[key[0]][key[1]]
        if len(battlers) == lib.WITS_MAX_UNITS:
            cause = f"Units past the limit of {lib.WITS_MAX_UNITS} were left out"
            notes.add(f"{cause}; import their troop to get them", record["name"])
        elif key[0] == "Actors":
            battlers[key] = gather_actor(database, record, level, notes)
        else:
            battlers[key] = gather_enemy(record)
    return battlers


def _elements(database: Database, notes: Notes) -> dict[int, str]:
    elements: dict[int, str] = {}
    for number, name in enumerate(database.system["elements"]):
        if not number or is_blank(name.strip()):
            continue
        if len(elements) < lib.WITS_MAX_ELEMENTS:
            elements[number] = make_id(re.sub(r"\\\w+\[\d+\]", "", name), elements.values())
        else:
            notes.add(f"Elements past the limit of {lib.WITS_MAX_ELEMENTS} were left out", name)
    return elements


def _rules(database: Database, notes: Notes) -> Entry:
    varied = [skill for skill in database["Skills"].values() if skill["damage"]["type"]]
    usual = mode([skill["damage"]["variance"] for skill in varied] or [0])
    for skill in varied:
        if skill["damage"]["variance"] != usual:
            notes.add(f"All skills vary by {usual:g}%, these too", skill["name"])
    return {
        "max_rounds": MAX_ROUNDS,
        "critical_multiplier": _CRITICAL_MULTIPLIER,
        "variance": min(max(usual / 100, 0), 1),
    }


def _team(name: str, units: list[str]) -> Entry:
    members: list[Any] = [
        unit if count == 1 else {"unit": unit, "count": count}
        for unit, count in Counter(units).items()
    ]
    return {"name": name, "members": members}


def _has_tags(record: Record) -> bool:
    return bool(re.search(r"<[^<>]+>", record["note"]))


def _note_the_rest(database: Database, notes: Notes) -> None:
    for name in database.missing:
        notes.add("Files that the folder lacks", name)
    for table in "Actors", "Classes", "Enemies", "Skills", "States", "Weapons", "Armors":
        for record in filter(_has_tags, database[table].values()):
            notes.add("Plugins' note tags were left out", record["name"])
    for record in *database["Actors"].values(), *database["Enemies"].values():
        if record["name"] and is_blank(record["name"]):
            notes.add("Taken for headings, unless they fight", record["name"])
    if len(database.system["partyMembers"]) > _PARTY_SIZE:
        notes.add(f"Only the first {_PARTY_SIZE} of the party fight")
    if items := len(_named(database, "Items")):
        notes.add(f"Items were left out ({items})")
    notes.add("Luck, rewards, and the conditions and ratings of enemies' actions were left out")
    notes.add("Hit rate, evasion and critical hits apply to all skills, not only physical ones")
