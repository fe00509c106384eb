"""The packages that only some commands need."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.metadata import distributions, requires

from wits.errors import SetupError


def missing_for_training() -> list[str]:
    """The requirements of the "train" extra that are not installed, as pip takes them."""
    installed = {(each.name or "").lower().replace("_", "-") for each in distributions()}
    listed = (line.partition(";") for line in requires("godot-wits") or ())
    wanted = (requirement.strip() for requirement, _, marker in listed if "train" in marker)
    return [each for each in wanted if re.split(r"[^\w-]", each)[0] not in installed]


@contextmanager
def extra_imports(extra: str, purpose: str, other_way: str = "") -> Iterator[None]:
    """Explains an import inside that fails."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'{other_way}install the extra: pip install ".[{extra}]"'
        raise SetupError(f"{purpose} needs {error.name}; {advice}") from None
    except (ImportError, OSError) as error:
        raise SetupError(f"a package that {purpose} needs cannot be loaded: {error}") from None


def training_imports() -> AbstractContextManager[None]:
    return extra_imports("train", "training", "use the editor's Python page, or ")
