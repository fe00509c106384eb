"""One battle, turn by turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wits.battles.scenario import Scenario
from wits.maps import Cell
from wits.native import c_text, call, create, enum_names, ffi, lib, pointer, seed_bits, text

_EVENT_KINDS = enum_names("WitsEventKind", "WITS_EVENT_")
_STATS = [text(lib.wits_stat_name(stat)) for stat in range(lib.WITS_STAT_COUNT)]


class Candidate(NamedTuple):
    #: None to wait.
    skill: str | None
    #: A unit's index, or -1 for a skill that takes a whole team.
    target: int
    #: On a map: where the unit walks first, and the cell that it aims at.
    destination: Cell | None = None
    aim: Cell | None = None


class Event(NamedTuple):
    """See `WitsEventKind` in wits/battle.h."""

    kind: str
    unit: int
    skill: str | None
    status: str | None
    amount: int


@dataclass(frozen=True)
class Unit:
    id: str
    team: int
    hp: int
    mp: int
    stats: dict[str, float]
    #: The turns that each active status has left.
    statuses: dict[str, int]
    #: On a map, its top left one.
    cell: Cell | None = None


def parse_policy(name: str) -> int:
    policy = ffi.new("WitsPolicy *")
    call(lib.wits_policy_parse, c_text(name), policy)
    return int(policy[0])


def _id_at(ids: Sequence[str], index: int) -> str | None:
    return ids[index] if index >= 0 else None


class Battle:
    """A battle that its seed and its actions determine wholly."""

    def __init__(
        self, scenario: Scenario, seed: int = 0, stat_scales: tuple[float, float] = (1, 1)
    ) -> None:
        """`stat_scales` multiply the two teams' own."""
        self.scenario, self.build = scenario, scenario.build()
        settings = ffi.new("WitsBattleSettings *", (seed_bits(seed), stat_scales))
        self.handle = create("Battle", lib.wits_battle_create, self.build.handle, settings)

    @property
    def round(self) -> int:
        return int(lib.wits_battle_state(self.handle).round)

    @property
    def actor(self) -> int:
        """The index of the unit that must choose, or -1 once the battle is over."""
        return int(lib.wits_battle_state(self.handle).actor)

    @property
    def is_over(self) -> bool:
        return self.actor < 0

    @property
    def winner(self) -> int:
        """A team, or -1 while the battle runs and after a draw."""
        return int(lib.wits_battle_state(self.handle).winner)

    def units(self) -> list[Unit]:
        count = lib.wits_battle_state(self.handle).unit_count
        return [
            Unit(
                self.build.unit_ids[unit.type],
                unit.team,
                unit.hp,
                unit.mp,
                dict(zip(_STATS, unit.stats, strict=True)),
                {
                    self.build.status_ids[active.status]: active.turns
                    for active in unit.statuses[0 : unit.status_count]
                },
                self._cell_of(unit.cell),
            )
            for unit in (lib.wits_battle_unit(self.handle, index) for index in range(count))
        ]

    def candidates(self) -> list[Candidate]:
        count = ffi.new("int32_t *")
        actions = lib.wits_battle_candidates(self.handle, count)
        return [
            Candidate(
                _id_at(self.build.skill_ids, action.skill),
                action.target,
                self._cell_of(action.destination),
                self._cell_of(action.aim),
            )
            for action in actions[0 : count[0]]
        ]

    def widen(self) -> None:
        """On a map, replaces this turn's shortlist of candidates with all of them."""
        call(lib.wits_battle_widen, self.handle)

    def destinations(self) -> dict[Cell, float]:
        """Where the acting unit may end its move, each with its cost in movement points."""
        found = ffi.new("WitsDestination[]", lib.wits_battle_destinations(self.handle, ffi.NULL))
        lib.wits_battle_destinations(self.handle, found)
        return {(each.cell.x, each.cell.y): each.cost for each in found}

    def path_to(self, destination: Cell) -> list[Cell]:
        return self._list_cells(lib.wits_battle_path_to, destination)

    def area(self, candidate: int) -> list[Cell]:
        """The cells that a candidate's skill would cover."""
        return self._list_cells(lib.wits_battle_area, candidate)

    def threat(self, team: int, cell: Cell) -> float:
        """What a team's enemies could deal there next, where an average unit's turn is 1."""
        return float(lib.wits_battle_threat(self.handle, team, cell))

    def _list_cells(self, lister: Any, subject: Cell | int) -> list[Cell]:
        cells = ffi.new("WitsCell[]", lister(self.handle, subject, ffi.NULL))
        lister(self.handle, subject, cells)
        return [(cell.x, cell.y) for cell in cells]

    def _cell_of(self, cell: Any) -> Cell | None:
        return (cell.x, cell.y) if self.build.has_map else None

    def score(self, policy: str) -> NDArray[np.float32]:
        """Each candidate's score by "random", "greedy" or "scripted", which take the first best."""
        scores = np.empty(len(self.candidates()), np.float32)
        lib.wits_policy_choose(self.handle, parse_policy(policy), pointer("float", scores))
        return scores

    def act(self, candidate: int) -> list[Event]:
        """Takes the candidate with this index, plays up to the next choice, and lists events."""
        call(lib.wits_battle_act, self.handle, candidate)
        count = ffi.new("int32_t *")
        events = lib.wits_battle_events(self.handle, count)
        return [
            Event(
                _EVENT_KINDS[event.kind],
                event.unit,
                _id_at(self.build.skill_ids, event.skill),
                _id_at(self.build.status_ids, event.status),
                event.amount,
            )
            for event in events[0 : count[0]]
        ]

    def hash(self) -> int:
        """A digest of the state, as the signed number that GDScript's `get_hash` gives."""
        return int(ffi.cast("int64_t", lib.wits_battle_hash(self.handle)))
