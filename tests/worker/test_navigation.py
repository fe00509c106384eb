import pytest

from support import SAMPLES
from support.worker import converse, error_of, result_of
from wits.maps import Map

ROW = "wmap 1\nsize 5 2\nterrain . open 1 ground\nterrain # solid 1 wall\nrows\n{}\n.....\n"
EASTWARD = "def choose_move(agent):\n    return max(agent.steps, key=lambda c: (c[0], -c[1]))\n"


@pytest.fixture
def start(tmp_path):
    def request(source):
        (tmp_path / "mine.py").write_text(source)
        (tmp_path / "open.wmap").write_text(ROW.format("....."))
        files = {"script": tmp_path / "mine.py", "map_file": tmp_path / "open.wmap"}
        return "start_agents", {**files, "trips": [[0, 0, 4, 0], [3, 0, 4, 0]]}

    return request


def test_a_script_walks_in_batches_and_sees_an_edit(start, tmp_path):
    (tmp_path / "walled.wmap").write_text(ROW.format("..#.."))
    edit = {"ticks": 1, "map_file": tmp_path / "walled.wmap"}
    _, first, second = converse(
        start(EASTWARD), ("move_agents", {"ticks": 1}), ("move_agents", edit)
    )
    assert first[-1]["result"] == {"moves": [[1, 0], [4, 0]], "ticks": 1, "is_over": False}
    assert second[-1]["result"]["moves"] == [[1, 1], []]


@pytest.mark.parametrize("answer", ["(2, 0)", "(0, -1)", "'east'", "(1.0, 0)", "(2**40, 0)", "7"])
def test_an_illegal_move_is_refused(start, answer):
    replies = converse(
        start(f"choose_move = lambda agent: {answer}"), ("move_agents", {"ticks": 1})
    )
    assert "return one of agent.steps" in replies[1][-1]["error"]["traceback"]


def test_the_benchmark_ranks_algorithms():
    params = {"map_file": SAMPLES / "yard.map", "selectors": [], "work_per_move": 1000}
    standings = result_of("benchmark", algorithms=["lrta", "astar"], trips=60, **params)[
        "standings"
    ]
    assert [each["name"] for each in standings] == ["astar", "lrta"]
    assert standings[0]["worst"] == pytest.approx(1)
    assert standings[1]["mean"] > standings[0]["best_share"] == 1
    assert "no trip" in error_of("benchmark", algorithms=["jps"], trips=[], **params)["message"]
    assert Map.load(params["map_file"]).to_grid().steps((-5, -5)) == {}
