"""Traits, which RPG Maker hangs on actors, classes, equipment, enemies and states alike."""

import math
from collections.abc import Iterable, Mapping
from enum import IntEnum

from wits.battles.importers.imported import Notes
from wits.battles.importers.rpg_maker.database import Record

#: RPG Maker's parameters by number. The eighth, luck, has no stat.
PARAMETERS = ("max_hp", "max_mp", "attack", "defense", "magic", "resistance", "speed")
LUCK = 7
#: The first three extra parameters.
CHANCES = ("accuracy", "evasion", "critical")
DEATH_STATE = 1

_HP_REGENERATION = 7
_PHYSICAL_DAMAGE, _MAGICAL_DAMAGE = 6, 7
_GUARD_FLAG = 1


class Trait(IntEnum):
    ELEMENT_RATE = 11
    DEBUFF_RATE = 12
    STATE_RATE = 13
    STATE_RESIST = 14
    PARAMETER = 21
    EXTRA_PARAMETER = 22
    SPECIAL_PARAMETER = 23
    ATTACK_ELEMENT = 31
    ATTACK_STATE = 32
    ATTACK_SPEED = 33
    ATTACK_TIMES = 34
    ATTACK_SKILL = 35
    ADD_SKILL_TYPE = 41
    SEAL_SKILL_TYPE = 42
    ADD_SKILL = 43
    SEAL_SKILL = 44
    SLOT_TYPE = 55
    ACTION_TIMES = 61
    SPECIAL_FLAG = 62


#: The traits that have a name for each number.
_NAMES: dict[int, list[str]] = {
    Trait.PARAMETER: [f"{name} rate" for name in (*PARAMETERS, "luck")],
    Trait.EXTRA_PARAMETER: [
        *CHANCES,
        *("critical evasion", "magic evasion", "magic reflection", "counter attack"),
        *("HP regeneration", "MP regeneration", "TP regeneration"),
    ],
    Trait.SPECIAL_PARAMETER: [
        *("target rate", "guard effect", "recovery effect", "pharmacology", "MP cost rate"),
        *("TP charge rate", "physical damage", "magical damage", "floor damage", "experience"),
    ],
    Trait.SPECIAL_FLAG: ["auto battle", "guard", "substitute", "preserve TP"],
}
#: What may be equipped, how a body fades and what the party does on the map change no battle.
_OUTSIDE_BATTLE = (51, 52, 53, 54, 63, 64)


class Traits:
    """The traits of several records together. It remembers which were read, to list the rest."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._values: dict[tuple[int, int], list[float]] = {}
        for trait in (trait for record in records for trait in record["traits"]):
            self._values.setdefault((trait["code"], trait["dataId"]), []).append(trait["value"])
        self._unread = dict.fromkeys(self._values)

    def numbers(self, code: Trait) -> list[int]:
        """What the traits of one kind refer to. It does not count as reading them."""
        return [number for each, number in self._values if each == code]

    def take(self, code: Trait, number: int) -> list[float]:
        self._unread.pop((code, number), None)
        return self._values.get((code, number), [])

    def take_numbers(self, code: Trait) -> list[int]:
        return [number for number in self.numbers(code) if self.take(code, number)]

    def rate(self, code: Trait, number: int) -> float:
        return round(min(max(math.prod(self.take(code, number)), 0), 1000), 6)

    def total(self, code: Trait, number: int) -> float:
        return round(sum(self.take(code, number)), 6)

    def element_rates(self, elements: Mapping[int, str]) -> dict[str, float]:
        rates = {name: self.rate(Trait.ELEMENT_RATE, number) for number, name in elements.items()}
        return {name: rate for name, rate in rates.items() if rate != 1}

    def damage_taken(self) -> float:
        """Wits has one rate for all damage, so it takes RPG Maker's two only where they agree."""
        rate = 0.5 if self.take(Trait.SPECIAL_FLAG, _GUARD_FLAG) else 1
        physical, magical = (
            math.prod(self._values.get((Trait.SPECIAL_PARAMETER, kind), ()))
            for kind in (_PHYSICAL_DAMAGE, _MAGICAL_DAMAGE)
        )
        if physical == magical:
            self.take(Trait.SPECIAL_PARAMETER, _MAGICAL_DAMAGE)
            rate *= self.rate(Trait.SPECIAL_PARAMETER, _PHYSICAL_DAMAGE)
        return rate

    def regeneration(self) -> dict[str, str]:
        """The field of a status that gives or takes as much HP each turn."""
        share = self.total(Trait.EXTRA_PARAMETER, _HP_REGENERATION)
        return {"heal" if share > 0 else "damage": f"b.max_hp * {abs(share):g}"} if share else {}

    def note_unread(self, owner: str, notes: Notes) -> None:
        for code, number in self._unread:
            if code in _OUTSIDE_BATTLE:
                continue
            if 0 <= number < len(_NAMES.get(code, ())):
                name = _NAMES[code][number]
            else:
                known = {each.value: each.name.lower().replace("_", " ") for each in Trait}
                name = known.get(code, f"code {code}")
            notes.add(f"The trait '{name}' was left out", owner)
