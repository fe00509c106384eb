"""A model gets the features that it names, in its own order."""

import json

import numpy as np
import pytest

from support import SAMPLES
from support.games import GAMES
from support.linear_models import (
    SPECIALISTS,
    features_of,
    linear_meta_agent,
    linear_ranker,
    linear_selector,
)
from wits.battles import Battle, Ranker, Scenario
from wits.battles.batch import BattleBatch
from wits.errors import InputError
from wits.games import Generalist
from wits.games.generalist import PROBE_SCHEMA, probe
from wits.maps.generators import generate_map
from wits.maps.problems import draw_problems
from wits.models.export import with_metadata
from wits.models.saving import MAP_RANKER, RANKER, role_of
from wits.selection import Selector
from wits.selection.selector import SCHEMA, map_image, request_features

FIGHT = {"candidate: target_hp": 10, "state: actor_hp": 100, "candidate: at_self": 1}


@pytest.fixture(scope="module")
def on_a_map():
    return Scenario.load(SAMPLES / "version1_tactics.wbattle")


def shuffled_subset(schema, seed):
    """Random weights for two thirds of the features, and the same weights for the whole list."""
    names, random = features_of(schema), np.random.default_rng(seed)
    kept = random.permutation(names)[: len(names) * 2 // 3].tolist()
    weights = dict(zip(kept, random.standard_normal(len(kept)).tolist(), strict=True))
    return weights, np.array([weights.get(name, 0) for name in names])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fixture", ["arena", "on_a_map"])
def test_a_ranker_reads_a_shuffled_subset(request, fixture, seed):
    scenario = request.getfixturevalue(fixture)
    weights, in_order = shuffled_subset(scenario.schema, seed)
    ranker = Ranker(linear_ranker(weights), scenario)
    batch = BattleBatch(scenario, [seed], (None, None))
    while len(batch.waiting):
        seen, scores = batch.observe(), ranker.score(batch.battles[0])
        rows = np.hstack([seen.state.repeat(len(scores), 0), seen.candidates])
        assert scores == pytest.approx(rows @ in_order, abs=1e-4)
        batch.act(np.int32([scores.argmax()]))


@pytest.mark.parametrize("seed", range(3))
def test_a_selector_reads_a_shuffled_subset_of_channels_and_requests(seed):
    grid = generate_map("caves", 40, 30, seed, weighted=True).to_grid()
    problems = draw_problems(grid, 300, np.random.default_rng(seed))
    weights, in_order = shuffled_subset(SCHEMA, seed)
    _, scores = Selector(linear_selector(weights), grid).score(problems, 32)
    means = np.tile(map_image(grid).mean((1, 2)), (len(problems), 1))
    rows = np.hstack([means, request_features(grid, problems, 32)])
    assert scores[:, 1] == pytest.approx(rows @ in_order, abs=1e-4)


def test_a_meta_agent_reads_a_shuffled_subset():
    chosen = set()
    for name in "freecell", "pentago", "battle":
        game = GAMES[name](1)
        found = dict(zip(PROBE_SCHEMA.split(), probe(game), strict=True))
        agent = Generalist(model=linear_meta_agent({"chance": -1, "climb": 0, "players": 0.4}))
        specialist = agent.choose(game).specialist
        assert specialist == SPECIALISTS[int(0.4 * found["players"] - found["chance"] > 0.5)]
        chosen.add(specialist)
    assert len(chosen) == 2


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ("state: actor_hp; candidate: mood at_self", "'candidate: mood' no longer exists"),
        ("state: at_self; candidate: target_hp damage", "'state: at_self' no longer exists"),
        ("state: actor_hp; candidate: at_self at_self", "'candidate: at_self' is listed twice"),
        ("state: actor_hp; candidate: at_self", "names 1 features for 'candidates', which takes 2"),
        ("", "names 0 features for 'state'"),
        ("a," * 5000 + ":" + " b" * 5000, "'a: b' no longer exists"),
    ],
    ids=lambda text: text[:40],
)
def test_a_list_that_cannot_be_met_is_refused_with_its_cause(arena, schema, message):
    with pytest.raises(InputError, match=message):
        Ranker(with_metadata(linear_ranker(FIGHT), "wits.schema", schema), arena)


def test_a_selector_names_the_feature_that_is_gone():
    model = linear_selector({"image 32: walls": 1, "request: budget": 1})
    with pytest.raises(InputError, match="'image 32: walls' no longer exists"):
        Selector(model, generate_map("caves", 20, 20, 0).to_grid())


def test_a_ranker_is_for_maps_if_it_reads_anything_of_one(arena, on_a_map):
    plain, walker = linear_ranker(FIGHT), linear_ranker(FIGHT | {"candidate: walked": 1})
    outdated = linear_ranker(FIGHT | {"candidate: walked": 1, "map: weather": 1})
    assert [role_of(x) for x in (plain, walker, outdated)] == [RANKER, MAP_RANKER, MAP_RANKER]
    assert len(Ranker(walker, on_a_map).score(Battle(on_a_map))) > 1
    with pytest.raises(InputError, match="on a map, and this one has none"):
        Ranker(walker, arena)
    with pytest.raises(InputError, match="without a map, and this one has one"):
        Ranker(plain, on_a_map)


def godot_samples():
    """The models of tests/godot/scripts/features_test.gd."""
    state, candidates = ({"numbers": x, "ids": {}} for x in (["round"], ["kills", "damage"]))
    listed = [json.dumps({"state": state, "candidates": candidates})]
    blows = {"state: round": 100, "candidate: kills": 10, "candidate: damage": 1}
    return {
        "ranker": linear_ranker(FIGHT),
        "map_ranker": linear_ranker({"candidate: waits": -3} | FIGHT),
        "outdated_ranker": linear_ranker(FIGHT | {"candidate: mood": 1}),
        "log_ranker": linear_ranker(blows, "log ranker", features=listed),
        "selector": linear_selector({"request: can_jump": 1, "image 64: edges": 0}),
        "meta_agent": linear_meta_agent({"climb": 0, "players": 0.4}),
    }


def test_the_samples_for_godot_are_these():
    for name, model in godot_samples().items():
        assert (SAMPLES / f"models/subset_{name}.onnx").read_bytes() == model.content
