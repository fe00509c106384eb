import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import algorithm_one
from support.grids import PlainGrid, any_grids, grids
from wits.errors import InputError
from wits.maps.generators import generate_map
from wits.maps.problems import draw_problems
from wits.native import ffi, lib
from wits.navigation import Agent, Algorithm, suboptimality
from wits.navigation.agent import make_trips

LEARNERS = ["lrta", "lrta:w=1.5,da=1,expendable=1", "lss", "lss:lookahead=1", "dartaa"]
IN_FOG = ["default:sight=1", "tba:sight=4", "lss:sight=2", "dartaa:sight=9"]
ALGORITHMS = ["astar", "jps", "tba", "tba:w=3", "tbjps", "flow", *LEARNERS, *IN_FOG]

parameters = st.fixed_dictionaries(
    {
        "w": st.sampled_from([1, 1.5, 4, 10]),
        "wc": st.sampled_from([1, 2.5]),
        "b": st.sampled_from([0, 0.25, 0.5, 1]),
        "lop": st.sampled_from(list(algorithm_one.OPERATORS)),
        "da": st.integers(0, 1),
        "expendable": st.integers(0, 1),
    }
)


def connected_ends(plain, random):
    start = plain.random_open_cell(random)
    costs = plain.costs_from(start)
    goal = list(costs)[random.integers(len(costs))]
    return start, goal, costs[goal]


@given(grids(weights=(None, (1, 1, 3))), parameters, st.integers(0, 99))
def test_algorithm_1_walks_as_the_paper_has_it(drawn, chosen, seed):
    plain, random = drawn
    start, goal, _ = connected_ends(plain, random)
    text = "lrta:" + ",".join(f"{name}={value}" for name, value in chosen.items())
    favourite = lib.wits_random_below(ffi.new("WitsRandom *", [seed]), 8)
    expected = algorithm_one.walk(plain, start, goal, favourite, 600, **chosen)
    assert Agent(plain.native(), Algorithm(text), seed).walk(start, goal).cells[:601] == expected


@settings(max_examples=300)
@given(any_grids(), st.sampled_from(ALGORITHMS), st.sampled_from([1, 2, 5, 32]))
def test_agents_arrive_by_legal_steps_within_their_budget(drawn, name, budget):
    plain, random = drawn
    if name in LEARNERS + IN_FOG:
        plain.weights = np.maximum(plain.weights, 0.5)
        # Those who cannot see a one-way edge's far side may cross one and never get back.
        plain.barred |= {edge[::-1] for edge in plain.barred}
    start, goal, optimal = connected_ends(plain, random)
    agent = Agent(plain.native(), Algorithm(name))
    walk, cells = agent.send(start, goal), [start]
    while walk.status == "in_progress":
        last, walk = walk, agent.step(budget)
        assert walk.work - last.work <= budget
        assert walk.moves + walk.waits == last.moves + last.waits + 1
        cells += [walk.cell] * (walk.moves - last.moves)
    assert (walk.status, walk.cell) == ("found", goal)
    assert walk.cost == pytest.approx(plain.cost_of(cells) + walk.waits)
    if name in ("astar", "jps", "flow"):
        assert plain.cost_of(cells) == pytest.approx(optimal)


@settings(max_examples=300)
@given(any_grids(weights=(None,)), st.sampled_from(ALGORITHMS))
def test_agents_never_enter_a_wall_that_is_built_as_they_walk(drawn, name):
    plain, random = drawn
    start, goal, _ = connected_ends(plain, random)
    grid = plain.native()
    agent = Agent(grid, Algorithm(name))
    walk, edits = agent.send(start, goal), 20
    while walk.status == "in_progress":
        y, x = map(int, random.integers(plain.solid.shape))
        if edits and (x, y) not in (walk.cell, goal):
            edits -= 1
            plain.solid[y, x] ^= True
            grid.set_solid((x, y), bool(plain.solid[y, x]))
        last, walk = walk, agent.step(4)
        assert walk.cell in (last.cell, *plain.steps(last.cell))
    assert walk.status == ("found" if goal in plain.costs_from(walk.cell) else "unreachable")


def test_time_bounded_a_star_moves_at_once_while_a_star_waits():
    grid = PlainGrid(np.zeros((40, 40))).native()
    waits = {}
    for name in "astar", "tba":
        agent = Agent(grid, Algorithm(name))
        agent.send((0, 0), (39, 20))
        waits[name] = [agent.step(4) for _ in range(5)][-1].waits
    assert waits == {"astar": 5, "tba": 0}


def test_an_agent_in_fog_walks_into_a_dead_end_once():
    grid = PlainGrid.drawn("............ .#########.. .........#.. .#########..").native()
    agent = Agent(grid, Algorithm("astar:sight=2"))
    first, second = (agent.walk((0, 2), (11, 2), 1000).cells for _ in range(2))
    assert [(7, 2) in first, (7, 2) in second] == [True, False]
    assert first[-1] == second[-1] == (11, 2)


def test_an_agent_that_is_built_over_steps_out_and_goes_on():
    grid = PlainGrid(np.zeros((9, 20))).native()
    agent = Agent(grid, Algorithm("default"))
    agent.send((4, 4), (19, 4))
    for x, y in np.ndindex(5, 5):
        grid.set_solid((x + 2, y + 2))
    walks = [agent.step() for _ in range(25)]
    assert [grid.is_solid(walk.cell) for walk in walks] == [True] * 2 + [False] * 23
    assert (walks[-1].status, walks[-1].cell) == ("found", (19, 4))


def test_the_default_does_not_wait_for_a_star():
    grids = [PlainGrid([[0, 0]], weights).native() for weights in (None, [[1, 2]])]
    assert [str(Algorithm("default").on(grid)) for grid in grids] == ["jps", "tba:w=3"]


def test_pruning_expendable_cells_shortens_walks():
    grid = generate_map("caves", 80, 80, 3).to_grid()
    trips = make_trips(grid, draw_problems(grid, 100, np.random.default_rng(0)), 1)
    plain, pruning = (
        suboptimality(trips, Agent(grid, Algorithm(name)).walk_many(trips)).mean()
        for name in ("lrta", "lrta:expendable=1")
    )
    assert 1 < pruning < plain / 1.5


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("JPS", "jps"),
        ("tba: w = 1", "tba"),
        ("lrta:lop=avg,w=1.10,da=true,b=0.3", "lrta:w=1.1,b=0.3,lop=mean,da=1"),
    ],
)
def test_algorithms_as_text(text, canonical):
    assert str(Algorithm(text)) == canonical


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dijkstra", "not an algorithm"),
        ("jps:w=2", "takes no parameters"),
        ("tba:w=0.5", "'w': must be a number from 1"),
        ("tba:da=1", "takes only w"),
        ("lrta:lop=mode", "min, mean, median or max"),
    ],
)
def test_bad_algorithms(text, message):
    with pytest.raises(InputError, match=message):
        Algorithm(text)
