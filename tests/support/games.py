"""Small games with known answers, every built-in game, and tiny models for them."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from wits.battles import Battle, Scenario
from wits.games import Arcade, Game, Rules, RulesGame
from wits.games.freecell import Board
from wits.games.levels import crate_level, scatter_level
from wits.host import bundle
from wits.maps import Map, Terrain
from wits.maps.map import Marker
from wits.models import Model
from wits.native import ffi, lib


class Nim(Rules):
    """Take one to three stones; whoever takes the last wins. Multiples of four are lost."""

    action_count = 4
    observation_shape = (1, 1, 4)
    schema = "remainder"
    step_work = 1

    def __init__(self, stones=10):
        self.stones, self.mover = stones, 0

    def actions(self):
        return [count for count in (3, 2, 1) if count <= self.stones]

    def apply(self, action, chance):
        self.stones -= action
        self.mover = 1 - self.mover

    def player(self):
        return self.mover

    def winner(self):
        return -1 if self.stones else 1 - self.mover

    def observe(self):
        return np.arange(4) == self.stones % 4

    def action_name(self, action):
        return f"take {action}"


class Doubling(Rules):
    """Reach a number from 1 by doubling (0) or adding three (1), and never pass it."""

    player_count = 1
    action_count = 2
    observation_shape = (1, 1, 2)
    step_work = 1

    def __init__(self, goal=47):
        self.number, self.goal = 1, goal

    def actions(self):
        return [0, 1] if self.number < self.goal else []

    def apply(self, action, chance):
        self.number = self.number + 3 if action else self.number * 2

    def winner(self):
        return 0 if self.number == self.goal else -1

    def observe(self):
        way = [self.goal]
        while way[-1] > 1:
            way.append(way[-1] - 3 if way[-1] % 2 else way[-1] // 2)
        return [self.number * 2 in way, self.number + 3 in way]


class Gamble(Rules):
    """Three rounds of a sure point (0), or one chance in five of two points (1)."""

    player_count = 1
    action_count = 2
    has_chance = True
    step_work = 1

    def __init__(self):
        self.rounds, self.points = 3, 0

    def actions(self):
        return [0, 1] if self.rounds else []

    def apply(self, action, chance):
        self.rounds -= 1
        self.points += 2 * (chance.random() < 0.2) if action else 1

    def score(self):
        return self.points


def demo_scenario(name):
    return Scenario.load(bundle.DEMO / f"scenarios/{name}.wbattle")


def battle_game(name, seed):
    return Game.from_battle(Battle(demo_scenario(name), seed))


def drawn_level(picture):
    """Its rows are parted by blanks, and each letter is a marker."""
    names = {"P": "player", "M": "monster", "E": "exit", "g": "gem", "o": "power"}
    names |= {"c": "crate", "t": "target"}
    cells = np.array([list(row) for row in picture.split()])
    markers = [Marker(names[c], (x, y)) for (y, x), c in np.ndenumerate(cells) if c in names]
    terrains = [Terrain("ground", "."), Terrain("wall", "#", solid=True)]
    return Map((cells == "#").astype(np.uint8), terrains, markers)


HUNT = scatter_level("caves", 16, {"gem": 3, "power": 2, "monster": 2, "exit": 1})

#: Each makes a game from a seed.
GAMES = {
    "battle": lambda seed: battle_game("arena", seed),
    "skirmish": lambda seed: battle_game("skirmish", seed),
    "freecell": lambda seed: Game.from_rules(
        lib.wits_freecell_rules(), Board.deal(1 + seed).handle
    ),
    "pentago": lambda _: Game.from_rules(lib.wits_pentago_rules(), ffi.new("WitsPentago *")),
    "hunt": lambda seed: Arcade(HUNT, 0.1, 0.5, seed),
    "crates": lambda _: Arcade(crate_level(8, 2)),
    "nim": lambda seed: RulesGame(Nim(20 + seed)),
    "doubling": lambda seed: RulesGame(Doubling(1000 + 3 * seed)),
    "gamble": lambda seed: RulesGame(Gamble(), seed),
}

#: Turn Nim's remainders into logits: of a win, a tie and a loss, and of each action.
NIM_VALUE = 9 * np.array([[0, 0, 1], [1, 0, 0], [1, 0, 0], [1, 0, 0]])
NIM_POLICY = 9 * np.eye(4)


def linear_model(game, metadata=(), **weights):
    """Each output, "policy" or "value", is the flat observation times its weights."""
    nodes = [helper.make_node("Flatten", ["observation"], ["flat"])]
    nodes += [helper.make_node("MatMul", ["flat", f"{name}s"], [name]) for name in weights]
    shape = ["positions", *game.observation_shape]
    graph = helper.make_graph(
        nodes,
        "linear",
        [helper.make_tensor_value_info("observation", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None]) for name in weights],
        [numpy_helper.from_array(np.float32(each), f"{name}s") for name, each in weights.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=10)
    entries = {"kind": next(iter(weights)), "version": "1", "game": game.name, "work": "3"}
    entries |= {"schema": game.schema, **dict(metadata)}
    helper.set_model_props(model, {f"wits.{key}": value for key, value in entries.items()})
    return Model(model.SerializeToString(), "linear.onnx")
