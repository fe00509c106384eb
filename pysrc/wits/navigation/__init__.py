"""Shortest paths, and agents that walk under a work budget."""

from wits.navigation.agent import DEFAULT_WORK_PER_MOVE, Agent, Algorithm, Walk, suboptimality
from wits.navigation.search import PathResult, Search

__all__ = [
    "DEFAULT_WORK_PER_MOVE",
    "Agent",
    "Algorithm",
    "PathResult",
    "Search",
    "Walk",
    "suboptimality",
]
