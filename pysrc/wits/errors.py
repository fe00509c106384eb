"""The failures that Wits explains to its user."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class WitsError(Exception):
    """A failure whose message is all that a user needs."""


class InputError(WitsError, ValueError):
    """Bad input. The message names the file, the place and the cause."""


class SetupError(WitsError):
    """Something that Wits needs is missing from this machine, or did not work."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Puts a place, usually a file, before the message of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


def listed(names: Sequence[str], most: int = 8) -> str:
    """For a message."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
