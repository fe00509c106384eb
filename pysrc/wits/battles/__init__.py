"""Turn-based battles: scenarios, single battles, and matches between players."""

from wits.battles.battle import Battle, Candidate, Event, Unit
from wits.battles.match import MatchResult, play_match
from wits.battles.players import Player, Ranker, load_player
from wits.battles.scenario import Scenario
from wits.battles.script import PolicyScript, load_player_or_script

__all__ = [
    "Battle",
    "Candidate",
    "Event",
    "MatchResult",
    "Player",
    "PolicyScript",
    "Ranker",
    "Scenario",
    "Unit",
    "load_player",
    "load_player_or_script",
    "play_match",
]
