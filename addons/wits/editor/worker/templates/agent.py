"""An agent for Wits's playtest. Saving this file starts it again."""

import math

from wits.maps import Cell
from wits.navigation.script import AgentView


def choose_move(agent: AgentView) -> Cell | None:
    """Returns the cell to step to, which is one of agent.steps, or None to wait.

    agent.cell, agent.goal   (x, y)
    agent.steps              the cost of each legal step, by the cell that it enters
    agent.memory             a dict of your own, for as long as this walk lasts
    agent.grid               the map, with is_solid(cell) and steps(cell)
    """
    visits = agent.memory
    visits[agent.cell] = visits.get(agent.cell, 0) + 1

    def badness(cell: Cell) -> float:
        revisits: int = visits.get(cell, 0)
        return agent.steps[cell] + math.dist(cell, agent.goal) + 3 * revisits

    return min(agent.steps, key=badness, default=None)
