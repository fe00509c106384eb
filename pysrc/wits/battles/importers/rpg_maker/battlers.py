"""RPG Maker's actors and enemies, as units."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wits.battles.importers.imported import Entry, Notes
from wits.battles.importers.rpg_maker.database import Database, Record
from wits.battles.importers.rpg_maker.skills import BARE_HANDS, Skills
from wits.battles.importers.rpg_maker.states import Statuses
from wits.battles.importers.rpg_maker.traits import CHANCES, LUCK, PARAMETERS, Trait, Traits

_ATTACK_SKILL, _GUARD_SKILL = 1, 2
_DUAL_WIELD = 1
_MAX_STAT = 1_000_000_000


class Battler(NamedTuple):
    """An actor or an enemy, with what its class and its equipment add."""

    name: str
    role: str
    #: Before traits multiply them.
    parameters: list[float]
    traits: Traits
    skills: list[int]


def gather_actor(database: Database, actor: Record, level: int | None, notes: Notes) -> Battler:
    name, level = actor["name"] or f"Actor {actor['id']}", level or actor["initialLevel"]
    its_class = database["Classes"].get(actor["classId"])
    if its_class is None:
        notes.add("Actors whose class does not exist have no stats", name)
        its_class = {"name": "", "params": [], "learnings": [], "traits": []}
    hands = 2 if _DUAL_WIELD in Traits([actor, its_class]).numbers(Trait.SLOT_TYPE) else 1
    worn = [
        item
        for slot, number in enumerate(actor["equips"])
        if (item := database["Weapons" if slot < hands else "Armors"].get(number))
    ]
    curves = [curve or [0] for curve in its_class["params"]]
    base = [curve[min(max(level, 1), len(curve) - 1)] for curve in curves]
    parts = [_padded(base), *(_padded(item["params"]) for item in worn)]

    traits = Traits([actor, its_class, *worn])
    traits.take_numbers(Trait.SLOT_TYPE)
    learned = [each["skillId"] for each in its_class["learnings"] if each["level"] <= level]
    # A skill is in the battle's menu only under a type that the actor has.
    types = traits.take_numbers(Trait.ADD_SKILL_TYPE)
    usable = [
        number
        for number in learned + traits.take_numbers(Trait.ADD_SKILL)
        if number in database["Skills"]
        and (not types or database["Skills"][number]["stypeId"] in types)
    ]
    attack = max(traits.take_numbers(Trait.ATTACK_SKILL), default=_ATTACK_SKILL)
    parameters = [sum(values) for values in zip(*parts, strict=True)]
    return Battler(name, its_class["name"], parameters, traits, [attack, _GUARD_SKILL, *usable])


def gather_enemy(enemy: Record) -> Battler:
    name = enemy["name"] or f"Enemy {enemy['id']}"
    skills = [action["skillId"] for action in enemy["actions"]]
    return Battler(name, "", _padded(enemy["params"]), Traits([enemy]), skills)


def _padded(parameters: Sequence[float]) -> list[float]:
    return [*parameters, *[0] * (LUCK + 1)][: LUCK + 1]


def make_unit(
    battler: Battler, elements: Mapping[int, str], statuses: Statuses, skills: Skills, notes: Notes
) -> Entry:
    """A unit's fields, other than its id."""
    traits = battler.traits
    sealed = traits.take_numbers(Trait.SEAL_SKILL)
    known = [skills.ids[n] for n in battler.skills if n in skills.ids and n not in sealed]
    immune = [
        status for number, status in statuses.ids.items() if traits.take(Trait.STATE_RESIST, number)
    ]
    for number in traits.numbers(Trait.STATE_RATE):
        rate = traits.rate(Trait.STATE_RATE, number)
        if rate == 0 and number in statuses.ids:
            immune.append(statuses.ids[number])
        elif rate != 1:
            notes.add("State rates other than 0% were left out", battler.name)
    regeneration = traits.regeneration()
    passive = "Regeneration" if "heal" in regeneration else "Decay"
    optional = {
        "passives": [statuses.shared(passive, {**regeneration})] if regeneration else [],
        "immunities": list(dict.fromkeys(immune)),
        "element_rates": traits.element_rates(elements),
    }
    unit: Entry = {"name": battler.name} | ({"role": battler.role} if battler.role else {})
    unit |= {"stats": _stats(battler), "skills": list(dict.fromkeys(known))}
    traits.take(Trait.ATTACK_ELEMENT, BARE_HANDS)
    traits.note_unread(battler.name, notes)
    return unit | {key: value for key, value in optional.items() if value}


def _stats(battler: Battler) -> dict[str, float]:
    traits, stats = battler.traits, dict[str, float]()
    for number, stat in enumerate(PARAMETERS):
        value = battler.parameters[number] * traits.rate(Trait.PARAMETER, number)
        stats[stat] = min(max(int(value + 0.5), int(stat == "max_hp")), _MAX_STAT)
    for number, stat in enumerate(CHANCES):
        # With no hit rate the default accuracy stays, or the unit's spells would all miss too.
        if (chance := traits.total(Trait.EXTRA_PARAMETER, number)) > 0:
            stats[stat] = chance
    if (rate := traits.damage_taken()) != 1:
        stats["damage_taken"] = rate
    return stats
