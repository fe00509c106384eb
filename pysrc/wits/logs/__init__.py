"""Logs of decisions: reading them, and making them by playing a scenario or a scene."""

from wits.logs.log import Ending, Log, Team
from wits.logs.reader import read_logs
from wits.logs.table import Ids, Table

__all__ = ["Ending", "Ids", "Log", "Table", "Team", "read_logs"]
