"""Search, on games whose answers are known."""

import random
from functools import cache

import numpy as np
import pytest

from support.games import (
    GAMES,
    NIM_POLICY,
    NIM_VALUE,
    Doubling,
    Gamble,
    Nim,
    drawn_level,
    linear_model,
)
from wits.battles import Battle
from wits.errors import InputError
from wits.games import Arcade, Game, Rules, RulesGame, Thinker, judge, think
from wits.games.thinker import METHODS

NIM = RulesGame(Nim())


class Tree(Rules):
    """A random game with ties, transpositions and players who move twice."""

    action_count = 3
    step_work = 1

    def __init__(self, seed):
        self.seed, self.depth, self.node = seed, 0, 0

    def draw(self, *more):
        return hash((self.seed, self.depth, self.node, *more)) >> 8

    def is_end(self):
        return self.depth == 7 or (self.depth > 2 and self.draw(-1) % 6 == 0)

    def actions(self):
        return [] if self.is_end() else [0, 1, 2]

    def apply(self, action, chance):
        self.node, self.depth = self.draw(action) % 9, self.depth + 1

    def player(self):
        return self.draw(-3) % 2

    def winner(self):
        return self.draw(-4) % 3 - 1 if self.is_end() else -1

    def estimate(self):
        return self.draw(-5) % 200 / 100 - 1


def minimax(game):
    """Each action's true value for the player to move."""
    spare = game.clone()

    @cache
    def value(saved):
        spare.load(saved)
        player, winner, _ = spare.outcome
        if player < 0:
            return {0: 1, -1: 0, 1: -1}[winner]
        return (min if player else max)(map(value, children(spare)))

    return [(1 - 2 * game.outcome.player) * value(saved) for saved in children(game)]


def children(game):
    clones = [game.clone() for _ in game.actions()]
    for clone, action in zip(clones, game.actions(), strict=True):
        clone.apply(action)
    return [clone.save() for clone in clones]


@pytest.mark.parametrize("seed", range(8))
def test_both_searches_for_two_prove_what_minimax_finds(seed):
    game = RulesGame(Tree(seed))
    values = minimax(game)
    for method in ("alpha_beta", "mcts"):
        thought = think(game, method=method, seed=seed, exploration=100)
        assert thought.is_proven
        assert thought.value == values[thought.action] == max(values)


def test_best_first_solves_a_puzzle_or_proves_that_nothing_does():
    game = RulesGame(Doubling(47))
    thought = think(game)
    for action in thought.line:
        game.apply(action)
    assert (thought.is_proven, thought.value, game.outcome.winner) == (True, 1, 0)
    assert len(thought.line) == 6  # 1 4 8 11 22 44 47 is the shortest way.
    hopeless = think(RulesGame(Doubling(300)))
    assert (hopeless.is_proven, hopeless.value) == (True, -1)
    assert hopeless.expanded == 200  # Each number below 300 that is no multiple of three, once.
    assert not think(RulesGame(Doubling(300)), work=50).is_proven


def test_a_policy_guides_best_first():
    game = RulesGame(Doubling(1001))
    guided = think(game, model=linear_model(game, policy=9 * np.eye(2)))
    assert guided.value == 1
    assert guided.expanded * 5 < think(game).expanded


@pytest.mark.parametrize(
    ("method", "weights"),
    [
        ("alpha_beta", {"value": NIM_VALUE}),
        ("mcts", {"value": NIM_VALUE}),
        ("mcts", {"policy": NIM_POLICY}),
        ("auto", {"value": NIM_VALUE, "policy": NIM_POLICY}),
    ],
)
def test_a_network_sees_what_search_alone_cannot(method, weights):
    model = linear_model(NIM, **weights)
    for stones in (201, 202, 203):
        thought = think(RulesGame(Nim(stones)), model=model, method=method, work=150, max_depth=9)
        assert thought.action == stones % 4
        assert 0 < thought.judged * 3 < thought.work


def test_a_proof_overrules_a_network_that_is_wrong():
    model = linear_model(NIM, {"work": "100"}, value=NIM_VALUE[:, ::-1])
    thought = think(RulesGame(Nim(14)), model=model, work=2000)
    assert (thought.action, thought.is_proven, thought.value) == (2, True, 1)


def test_what_a_policy_leaves_out_is_not_taken_for_a_proof():
    class WideNim(Nim):
        action_count = 12

        def actions(self):
            return range(1, min(self.stones, 11) + 1)

    game = RulesGame(WideNim(23))
    timid = linear_model(game, value=np.zeros((4, 3)), policy=np.tile(-np.arange(12), (4, 1)))
    thought = think(game, model=timid, method="alpha_beta", max_depth=6)
    assert (thought.action, thought.is_proven, thought.value) == (11, True, 1)
    assert thought.judged > 0


def test_search_weighs_chances_and_does_not_foresee_them():
    thoughts = [think(RulesGame(Gamble(), seed), work=600) for seed in range(4)]
    assert all(thought == thoughts[0] for thought in thoughts)
    assert (thoughts[0].action, thoughts[0].is_proven) == (0, False)


def test_search_beats_random_play_in_battles(arena):
    def wins(choose):
        count = 0
        for seed in range(10):
            battle = Battle(arena, seed)
            while not battle.is_over:
                is_ours = battle.units()[battle.actor].team == 0
                battle.act(choose(battle) if is_ours else int(battle.score("random").argmax()))
            count += battle.winner == 0
        return count

    searching = wins(lambda battle: think(Game.from_battle(battle), work=8000, max_depth=8).action)
    assert searching >= wins(lambda battle: int(battle.score("random").argmax())) + 3


@pytest.mark.parametrize("has_model", [False, True])
@pytest.mark.parametrize("name", GAMES)
def test_the_result_is_the_same_however_it_is_sliced(name, has_model):
    game, chance = GAMES[name](1), random.Random(0)
    size, step = game.observe().size, 1000 if name == "skirmish" else 1
    noise = np.random.default_rng(0).normal(0, 0.05, (size, 3 + game.action_count))
    model = has_model and size and linear_model(game, value=noise[:, :3], policy=noise[:, 3:])
    for method in ("mcts", "alpha_beta", "best_first") if has_model else METHODS:
        settings = {"method": method, "work": 900 * step, "model": model or None, "seed": 7}
        thinker, allowed = Thinker(game, **settings), 0
        while True:
            allowed += (budget := chance.randrange(40) * step)
            thought = thinker.think(budget)
            assert thought.action in game.actions()
            assert thought.work < allowed + 130 * step
            if thought.is_done:
                break
        assert thought == think(game, **settings)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (linear_model(NIM, {"game": "chess"}, value=NIM_VALUE), "for chess, not for Nim"),
        (linear_model(NIM, {"schema": "old"}, value=NIM_VALUE), "other features"),
        (linear_model(NIM, {"version": "2"}, value=NIM_VALUE), "update Wits"),
        (linear_model(NIM, {"kind": "policy"}, value=NIM_VALUE), "no output 'policy'"),
        (linear_model(NIM, {"work": "-1"}, value=NIM_VALUE), "wits.work"),
        (linear_model(NIM, value=NIM_POLICY), "not 9 float32"),
        (linear_model(NIM, value=NIM_VALUE * np.nan), "NaN"),
    ],
)
def test_search_goes_on_without_a_bad_model_and_warns_once(model, cause):
    thinker = Thinker(NIM, model=model)

    def run():
        while not thinker.think(20).is_done:
            pass

    with pytest.warns(UserWarning, match=cause) as warned:
        run()
    assert len(warned) == 1
    assert (thinker.think().action, thinker.think().is_proven) == (2, True)


def test_a_model_is_read_over_the_legal_actions_alone():
    games = [RulesGame(Nim(3)), RulesGame(Nim(2))]
    policies, chances = judge(linear_model(NIM, value=NIM_VALUE, policy=np.ones((4, 4))), games)
    assert policies == pytest.approx(np.array([[0, 1 / 3, 1 / 3, 1 / 3], [0, 0.5, 0.5, 0]]))
    assert chances == pytest.approx(np.array([[1, 0, 0]] * 2), abs=1e-3)
    with pytest.raises(InputError, match="one kind"):
        judge(linear_model(NIM, value=NIM_VALUE), [NIM, GAMES["pentago"](0)])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"objectives": (1, -1, 1)}, "weights"),
        ({"method": "guess"}, "choose from"),
        ({"work": 0}, "above 0"),
        ({"max_depth": 5000}, "1 to 1024"),
        ({"exploration": float("nan")}, "weights"),
        ({"dpeth": 1}, "cannot have dpeth"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        think(NIM, **settings)


def test_rules_that_run_their_own_search_end_it_with_an_error():
    class Meddling(Nim):
        def apply(self, action, chance):
            thinker.think()

    thinker = Thinker(RulesGame(Meddling()))
    with pytest.raises(InputError, match="must not run the search"):
        thinker.think()
    assert thinker.think().is_done


def test_alpha_beta_takes_the_nearest_win_where_a_state_can_come_again():
    game = Arcade(drawn_level("....#g ..#..P ..#..# .....E"))
    assert {think(game, method="alpha_beta", seed=seed).action for seed in range(4)} == {0}


def test_a_game_that_is_over_has_no_action():
    thought = think(RulesGame(Nim(0)))
    assert (thought.is_done, thought.action, thought.line) == (True, -1, [])
