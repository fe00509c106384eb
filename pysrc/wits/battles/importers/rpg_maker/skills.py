"""RPG Maker's skills: their scopes, damage and effects."""

import math
from collections.abc import Iterator, Mapping
from enum import IntEnum

from wits.battles.importers.imported import Entry, Notes, make_id
from wits.battles.importers.rpg_maker.database import Database, Record, is_blank
from wits.battles.importers.rpg_maker.formulas import translate
from wits.battles.importers.rpg_maker.states import Statuses
from wits.battles.importers.rpg_maker.traits import DEATH_STATE
from wits.native import lib

#: The element of a normal attack, unless a trait gives another.
BARE_HANDS = 1

#: Each scope's target, and how that differs from it.
_SCOPES = {
    0: ("self", ""),
    1: ("enemy", ""),
    2: ("all_enemies", ""),
    **dict.fromkeys((3, 4, 5, 6), ("enemy", "Hits on random enemies all land on a chosen one")),
    7: ("ally", ""),
    8: ("all_allies", ""),
    9: ("fallen_ally", ""),
    10: ("fallen_ally", "Skills for all fallen allies reach one"),
    11: ("self", ""),
    12: ("ally", "Skills for allies in any state reach only those standing"),
    13: ("all_allies", "Skills for allies in any state reach only those standing"),
    14: ("all_enemies", "Skills for everyone reach only enemies"),
}
_DAMAGE_TYPES: dict[int, Entry] = {
    1: {"type": "damage"},
    3: {"type": "heal"},
    4: {"type": "restore_mp"},
    5: {"type": "damage", "drain": 1},
}
_MENU_ONLY = 2
_TP_A_ROUND = 10
_MAX_EFFECTS = 16


class _Effect(IntEnum):
    RECOVER_HP = 11
    RECOVER_MP = 12
    GAIN_TP = 13
    ADD_STATE = 21
    REMOVE_STATE = 22
    ADD_BUFF = 31
    ADD_DEBUFF = 32
    REMOVE_BUFF = 33
    REMOVE_DEBUFF = 34
    ESCAPE = 41
    GROW = 42
    LEARN_SKILL = 43
    COMMON_EVENT = 44


class Skills:
    def __init__(
        self,
        database: Database,
        elements: Mapping[int, str],
        statuses: Statuses,
        constants: Mapping[str, float],
        notes: Notes,
    ) -> None:
        self.entries: dict[str, Entry] = {}
        #: The id of each skill that was carried over, by its number.
        self.ids: dict[int, str] = {}
        self._elements, self._statuses = elements, statuses
        self._constants, self._notes = constants, notes
        self._magic_types: list[int] = database.system["magicSkills"]
        for number, skill in database["Skills"].items():
            has_content = bool(skill["damage"]["type"] or skill["effects"])
            if is_blank(skill["name"]) and not has_content:
                continue
            self._name: str = skill["name"] or f"Skill {number}"
            if skill["occasion"] >= _MENU_ONLY:
                self._note("Skills that cannot be used in battle were left out")
            elif len(self.entries) == lib.WITS_MAX_SKILLS:
                self._note("Skills past the limit of a scenario were left out")
            elif (entry := self._convert(skill))["effects"] or not has_content:
                self.entries[entry["id"]], self.ids[number] = entry, entry["id"]
            else:
                self._note("Skills with no effect that Wits has were left out")

    def _note(self, cause: str) -> None:
        self._notes.add(cause, self._name)

    def _convert(self, skill: Record) -> Entry:
        target, difference = _SCOPES.get(skill["scope"], ("enemy", "Unknown scopes take an enemy"))
        if difference:
            self._note(difference)
        if skill["tpCost"]:
            self._note(f"Wits has no TP, so each {_TP_A_ROUND} TP of cost is a round of cooldown")
        if skill.get("requiredWtypeId1") or skill.get("requiredWtypeId2"):
            self._note("These skills no longer need a type of weapon")
        if skill["speed"]:
            self._note("These skills no longer change the order of turns")
        effects = self._effects(skill, target)
        mp_cost, element = max(round(skill["mpCost"]), 0), skill["damage"]["elementId"]
        does_damage = any(effect["type"] == "damage" for effect in effects)
        optional = {
            "description": skill["description"],
            "target": target,
            "mp_cost": mp_cost,
            "cooldown": max(math.ceil(skill["tpCost"] / _TP_A_ROUND), 0),
            "element": does_damage and self._elements.get(BARE_HANDS if element < 0 else element),
        }
        entry: Entry = {"id": make_id(self._name, self.entries), "name": self._name}
        entry |= {key: value for key, value in optional.items() if value}
        if skill["successRate"] < 100:
            entry["hit_chance"] = max(skill["successRate"], 0) / 100
        if (is_spell := skill["stypeId"] in self._magic_types) != bool(mp_cost):
            entry["spell"] = is_spell
        return entry | {"effects": effects}

    def _effects(self, skill: Record, target: str) -> list[Entry]:
        effects = [*self._damage(skill["damage"])]
        for effect in skill["effects"]:
            effects += [e for e in self._effect(effect, target) if e not in effects]
        if target == "fallen_ally":
            return _as_revival(effects)
        # The scopes 3 to 6 take one to four random enemies.
        hits = max(skill["repeats"], 1) * (skill["scope"] - 2 if 3 <= skill["scope"] <= 6 else 1)
        if len(effects) * hits > _MAX_EFFECTS:
            self._note(f"Hits past the limit of {_MAX_EFFECTS} effects were left out")
        return [dict(each) for each in effects * min(hits, _MAX_EFFECTS)][:_MAX_EFFECTS]

    def _damage(self, damage: Record) -> Iterator[Entry]:
        if damage["type"] not in _DAMAGE_TYPES:
            if damage["type"]:
                self._note("Damage to MP was left out")
            return
        formula, changes = translate(damage["formula"], self._constants)
        for change in changes:
            self._note(change)
        if formula is None:
            source = " ".join(damage["formula"].split())
            self._notes.add("Formulas that could not be translated", f"{self._name} ({source})")
        else:
            yield _DAMAGE_TYPES[damage["type"]] | {"amount": formula}

    def _effect(self, effect: Record, target: str) -> Iterator[Entry]:
        code, number, value = effect["code"], effect["dataId"], effect["value1"]
        chance = {"chance": max(value, 0)} if value < 1 else {}
        is_cure = code in (_Effect.REMOVE_STATE, _Effect.REMOVE_DEBUFF) and "enem" not in target
        if code == _Effect.RECOVER_HP and value <= 0 and effect["value2"] <= 0:
            yield {"type": "damage", "amount": _share("max_hp", -value, -effect["value2"])}
        elif code == _Effect.RECOVER_HP:
            yield {"type": "heal", "amount": _share("max_hp", value, effect["value2"])}
        elif code == _Effect.RECOVER_MP and (value > 0 or effect["value2"] > 0):
            yield {"type": "restore_mp", "amount": _share("max_mp", value, effect["value2"])}
        elif code == _Effect.ADD_STATE and number == DEATH_STATE:
            self._note("Instant death is damage of ten times the target's HP")
            yield {"type": "damage", "amount": "b.max_hp * 10", **chance}
        elif code == _Effect.ADD_STATE and number in self._statuses.ids:
            yield {"type": "status", "status": self._statuses.ids[number], **chance}
        elif code == _Effect.ADD_STATE and number == 0:
            return  # The user's attack states, which are listed with its other traits.
        elif is_cure and code == _Effect.REMOVE_STATE and number == DEATH_STATE:
            yield from [{"type": "revive", "amount": 1}] if target == "fallen_ally" else []
        elif is_cure:
            self._note("A cure removes every harmful status, not only those it names")
            yield {"type": "cleanse", **(chance if code == _Effect.REMOVE_STATE else {})}
        elif code in (_Effect.ADD_BUFF, _Effect.ADD_DEBUFF) and (
            buff := self._statuses.buff(number, round(value), code == _Effect.ADD_BUFF)
        ):
            self._notes.add("Buffs and debuffs do not stack")
            yield {"type": "status", "status": buff}
        else:
            names = {each.value: each.name.lower().replace("_", " ") for each in _Effect}
            self._note(f"The effect '{names.get(code, f'code {code}')}' was left out")


def _share(stat: str, share: float, flat: float) -> str:
    terms = [f"b.{stat} * {share:g}"] * bool(share) + [f"{flat:.12g}"] * bool(flat)
    return " + ".join(terms) or "0"


def _as_revival(effects: list[Entry]) -> list[Entry]:
    """In RPG Maker, healing raises the fallen too. Here a revival must come first."""
    amounts = [effect["amount"] for effect in effects if effect["type"] == "heal"]
    others = [effect for effect in effects if effect["type"] not in ("heal", "revive")]
    if len(others) == len(effects):
        return []
    amount = " + ".join(f"({each})" for each in amounts) if len(amounts) > 1 else "".join(amounts)
    return [{"type": "revive", "amount": amount or 1}, *others][:_MAX_EFFECTS]
