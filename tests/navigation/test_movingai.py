import numpy as np
import pytest

from wits.io.jobs import run_chunks
from wits.maps import Map, load_problems
from wits.navigation import Search


@pytest.mark.parametrize(("game", "map_count"), [("dao", 156), ("bg512", 75), ("sc1", 75)])
def test_optimal_searches_match_the_stated_lengths(public_data, game, map_count):
    """Jump point search runs on every problem, and A* on every hundredth."""

    def worst_error(path):
        grid = Map.load(path).to_grid()
        problems, search = load_problems(f"{path}.scen", grid.bounds), Search(grid)
        return max(
            np.abs(search.find_many(some, jump)["cost"] - some["stated_cost"]).max()
            for some, jump in ((problems, True), (problems[::-100], False))
        )

    errors = run_chunks(worst_error, sorted((public_data("movingai") / game).glob("*.map")))
    assert len(errors) == map_count
    assert max(errors) <= 0.0055
