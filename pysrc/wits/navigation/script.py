"""Agents whose moves a designer's script chooses, with a function `choose_move(agent)`."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wits.errors import InputError
from wits.io.scripts import Script
from wits.maps import Cell, Grid
from wits.navigation.agent import Agent, Algorithm


@dataclass
class AgentView:
    """What a script is given. It returns one of `steps`, or None to wait."""

    grid: Grid
    cell: Cell
    goal: Cell
    #: The cells that the agent may step to, each with the cost of that step.
    steps: dict[Cell, float]
    #: The script's own, for as long as this walk lasts.
    memory: dict[Any, Any] = field(default_factory=dict)


class ScriptedWalks:
    """A walk for each trip. The library checks the moves and counts their cost."""

    def __init__(self, path: Path, grid: Grid, trips: Sequence[tuple[Cell, Cell]]) -> None:
        self.grid = grid
        self._script = Script(path, "choose_move", "agent")
        self._agents = [Agent(grid, Algorithm("lrta")) for _ in trips]
        self._goals = [goal for _, goal in trips]
        self._memories: list[dict[Any, Any]] = [{} for _ in trips]
        self.walks = [agent.send(*trip) for agent, trip in zip(self._agents, trips, strict=True)]

    def is_walking(self, index: int) -> bool:
        return self.walks[index].status == "in_progress"

    def move(self, index: int) -> Cell:
        """Has one agent make a move or wait, and returns where it then is."""
        cell = self.walks[index].cell
        view = AgentView(
            self.grid, cell, self._goals[index], self.grid.steps(cell), self._memories[index]
        )
        answer = self._script.call(view)
        try:
            x, y = cell if answer is None else map(operator.index, answer)
            self.walks[index] = self._agents[index].move((x, y))
        except (InputError, TypeError, ValueError, OverflowError):
            raise self._script.error(
                f"choose_move returned {answer!r:.80} at {cell}; return one of agent.steps, or None"
            ) from None
        return self.walks[index].cell
