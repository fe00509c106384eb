"""RPG Maker's states and buffs, as statuses."""

from collections.abc import Mapping

from wits.battles.importers.imported import Entry, Notes, make_id
from wits.battles.importers.rpg_maker.database import Database, Record, is_blank
from wits.battles.importers.rpg_maker.traits import CHANCES, DEATH_STATE, PARAMETERS, Trait, Traits
from wits.native import lib

MAX_ROUNDS = 50

_RAGE, _CANNOT_MOVE = 1, 4
_BUFF_STEP = 0.25
_ROOM_FOR_BUFFS = 200


class Statuses:
    def __init__(self, database: Database, elements: Mapping[int, str], notes: Notes) -> None:
        #: Every status so far, by its id.
        self.entries: dict[str, Entry] = {}
        #: The id of each state that was carried over, by its number.
        self.ids: dict[int, str] = {}
        self._elements, self._notes = elements, notes
        self._magic_types: list[int] = database.system["magicSkills"]
        self._made: dict[str, str] = {}
        for number, state in database["States"].items():
            if number == DEATH_STATE or (is_blank(state["name"]) and not state["traits"]):
                continue
            name = state["name"] or f"State {number}"
            if len(self.entries) < lib.WITS_MAX_STATUSES - _ROOM_FOR_BUFFS:
                self.ids[number] = self._add(name, self._convert(state, name))
            else:
                notes.add("States past the limit of a scenario were left out", name)

    def buff(self, parameter: int, turns: int, is_raised: bool) -> str | None:
        """The status for one step of a buff, or None if no status can change that parameter."""
        if not 2 <= parameter < len(PARAMETERS):
            return None
        stat, turns = PARAMETERS[parameter], _within_a_battle(turns)
        fields: Entry = {"duration": turns} | ({} if is_raised else {"harmful": True})
        fields["multiply"] = {stat: 1 + _BUFF_STEP if is_raised else 1 - _BUFF_STEP}
        return self.shared(f"{stat.capitalize()} {'Up' if is_raised else 'Down'}", fields)

    def shared(self, name: str, fields: Entry) -> str:
        """The id of a status that RPG Maker has no entry for, which is added on first use."""
        key = repr((name, fields))
        if key not in self._made:
            self._made[key] = self._add(name, fields)
        return self._made[key]

    def _add(self, name: str, fields: Entry) -> str:
        made = make_id(name, self.entries)
        self.entries[made] = {"id": made, "name": name, **fields}
        return made

    def _convert(self, state: Record, name: str) -> Entry:
        traits, restriction = Traits([state]), state["restriction"]
        rates = {s: traits.rate(Trait.PARAMETER, n) for n, s in enumerate(PARAMETERS) if n >= 2}
        rates["damage_taken"] = traits.damage_taken()
        sums = {stat: traits.total(Trait.EXTRA_PARAMETER, n) for n, stat in enumerate(CHANCES)}
        seals = [traits.take(Trait.SEAL_SKILL_TYPE, number) for number in self._magic_types]
        fields: Entry = {
            "stun": restriction > _RAGE,
            "silence": restriction == _RAGE or any(seals),
            "multiply": {stat: rate for stat, rate in rates.items() if rate != 1},
            "add": {stat: total for stat, total in sums.items() if total},
            "element_rates": traits.element_rates(self._elements),
            **traits.regeneration(),
        }
        if restriction == _RAGE:
            self._notes.add("States that force an attack only forbid spells", name)
        elif _RAGE < restriction < _CANNOT_MOVE:
            self._notes.add("States that turn a unit on its allies stun it instead", name)
        if state.get("removeByDamage"):
            self._notes.add("These states no longer end on damage", name)
        traits.note_unread(name, self._notes)
        turns = (state["minTurns"] + state["maxTurns"] + 1) // 2
        duration = _within_a_battle(turns) if state["autoRemovalTiming"] else MAX_ROUNDS
        fields = {"duration": duration, "harmful": _is_harmful(fields), **fields}
        return {key: value for key, value in fields.items() if value}


def _within_a_battle(turns: int) -> int:
    return min(max(turns, 1), MAX_ROUNDS)


def _is_harmful(status: Entry) -> bool:
    gains = [
        1 - rate if stat == "damage_taken" else rate - 1
        for stat, rate in status["multiply"].items()
    ]
    gains += [*status["add"].values(), *(1 - rate for rate in status["element_rates"].values())]
    return status["stun"] or status["silence"] or "damage" in status or sum(gains) < 0
