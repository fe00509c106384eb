"""One interface to every game, and search that takes any of them."""

from wits.games.advisor import Judgement, judge
from wits.games.game import Game, Outcome
from wits.games.rules import Rules, RulesGame
from wits.games.thinker import Thinker, Thought, think

__all__ = [
    "Game",
    "Judgement",
    "Outcome",
    "Rules",
    "RulesGame",
    "Thinker",
    "Thought",
    "judge",
    "think",
]
