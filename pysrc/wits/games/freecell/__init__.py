"""FreeCell: deals, a solver, and the policy network that guides it. Only training needs torch."""

from wits.games.freecell.board import Board
from wits.games.freecell.solver import Solution, Solver, solve_deals

__all__ = ["Board", "Solution", "Solver", "solve_deals"]
