"""One interface to every game, and search that takes any of them."""

from wits.games.advisor import Judgement, judge
from wits.games.arcade import Arcade
from wits.games.game import Game, Outcome
from wits.games.generalist import Generalist
from wits.games.rules import Rules, RulesGame
from wits.games.thinker import Thinker, Thought, think

__all__ = [
    "Arcade",
    "Game",
    "Generalist",
    "Judgement",
    "Outcome",
    "Rules",
    "RulesGame",
    "Thinker",
    "Thought",
    "judge",
    "think",
]
