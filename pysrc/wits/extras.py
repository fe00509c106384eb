"""The packages that only training needs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distributions, requires

from wits.errors import SetupError


def missing_for_training() -> list[str]:
    """The requirements of the "train" extra that are not installed, as pip takes them."""
    installed = {(each.name or "").lower().replace("_", "-") for each in distributions()}
    listed = (line.partition(";") for line in requires("godot-wits") or ())
    wanted = (requirement.strip() for requirement, _, marker in listed if "train" in marker)
    return [each for each in wanted if re.split(r"[^\w-]", each)[0] not in installed]


@contextmanager
def training_imports() -> Iterator[None]:
    """Explains an import inside that fails."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = 'use the editor\'s Python page, or install the extra: pip install ".[train]"'
        raise SetupError(f"training needs {error.name}; {advice}") from None
    except (ImportError, OSError) as error:
        raise SetupError(f"a package that training needs cannot be loaded: {error}") from None
