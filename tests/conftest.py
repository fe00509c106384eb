import gc

import pytest
from hypothesis import settings

from wits.battles import Scenario
from wits.host import bundle
from wits.models import Model
from wits.shipping.godot.engine import find_engine

settings.register_profile("wits", deadline=None, derandomize=True, database=None)
settings.load_profile("wits")


#: These go first, in this order, so that no core is left idle at the end.
SLOW_FOLDERS = [
    *("native", "godot", "navigation", "tactics", "selection", "cli"),
    *("ranking", "games", "research", "logs", "worker", "docs"),
]


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [f"tests/{each}/" not in item.nodeid for each in SLOW_FOLDERS])
    gc.freeze()  # Or each collection of garbage would walk through all of torch.


@pytest.fixture(scope="session")
def engine():
    """A missing Godot fails every test that needs it."""
    return find_engine()


@pytest.fixture(scope="session")
def public_data():
    """Gives a folder of public samples by name, or skips the test."""

    def find(name):
        folder = bundle.data_folder() / name
        if not folder.is_dir():
            pytest.skip(f"there is no {name} folder under $WITS_DATA")
        return folder

    return find


@pytest.fixture(scope="session")
def arena():
    return Scenario.load(bundle.DEMO / "scenarios/arena.wbattle")


@pytest.fixture(scope="session")
def shipped_selector():
    return Model.load(bundle.MODELS / "path_selector.onnx")


@pytest.fixture(scope="session")
def shipped_ranker():
    return Model.load(bundle.MODELS / "battle_ranker.onnx")
