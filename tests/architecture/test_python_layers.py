import ast

from support.layers import find_faults
from wits.host import bundle

PACKAGE = bundle.ROOT / "pysrc/wits"
FEATURES = ["balance", "games", "selection", "shipping"]
LAYERS = {
    "__init__": [],
    "errors": ["__init__"],
    "host": ["errors"],
    "native": ["host"],
    "io": ["native"],
    "numerics": ["io"],
    "models": ["numerics"],
    "taxonomy": ["models"],
    "maps": ["models"],
    "maps/importers": ["maps"],
    "navigation": ["maps"],
    "selection": ["navigation", "taxonomy"],
    "battles": ["maps"],
    "battles/importers": ["battles"],
    "shipping": ["models"],
    "logs": ["battles", "shipping"],
    "ranking": ["logs"],
    "balance": ["ranking"],
    "games": ["battles", "taxonomy"],
    "workflows": [*FEATURES, "maps/importers", "battles/importers"],
    "research": ["workflows"],
    "worker": ["workflows"],
    "cli": ["research", "worker"],
    "__main__": ["cli"],
}


def imports_of(file):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_down():
    arrows = {
        file.relative_to(PACKAGE).as_posix(): [
            name.removeprefix("wits.").replace(".", "/")
            for name in imports_of(file)
            if name.startswith("wits.")
        ]
        for file in PACKAGE.rglob("*.py")
    }
    assert len(arrows) > 100
    assert find_faults(arrows, LAYERS) == []
