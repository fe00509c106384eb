import json

import pytest

from support.tactics import drawn_battle, drawn_data, drawn_map, skill
from wits.battles import Battle, Scenario
from wits.errors import InputError


def row_of(cells, width, y=0):
    return "".join("x" if (x, y) in cells else "." for x in range(width))


def use(battle, name, aim=None, destination=None):
    """Takes such a candidate, and returns its events."""
    battle.widen()
    return battle.act(index_of(battle, name, aim, destination))


def index_of(battle, name, aim=None, destination=None):
    return next(
        index
        for index, each in enumerate(battle.candidates())
        if each.skill == name
        and aim in (None, each.aim)
        and destination in (None, each.destination)
    )


def wait_for_the_hero(battle):
    while battle.actor > 0:
        battle.act(0)


@pytest.mark.parametrize(
    ("picture", "options", "expected"),
    [
        ("Hf.s.... .......E", {"hero": {"move": 3.5}}, "xxxx...."),
        ("HA...... #######E", {"hero": {"move": 3}}, "x.xx...."),
        ("H.E..... ########", {"hero": {"move": 9}}, "xx......"),
        ("H~#..... #######E", {"hero": {"move": 9, "movement": "flying"}}, "xx......"),
        ("H....... ##E#####", {"hero": {"move": 5}}, "xxxxxx.."),
        (
            "H....... ##E#####",
            {"hero": {"move": 5}, "rules": {"zones_of_control": True}},
            "xxx.....",
        ),
        ("H....... ....#..E", {"hero": {"move": 9, "size": 2}}, "xxx....."),
    ],
)
def test_where_a_unit_can_go(picture, options, expected):
    assert row_of(drawn_battle(picture, **options).destinations(), 8) == expected


@pytest.mark.parametrize(
    ("picture", "fields", "targets"),
    [
        ("HEEEE", {"min_range": 2, "max_range": 3}, [2, 3]),
        ("H#E~E", {"max_range": 9}, []),
        ("H#E~E", {"max_range": 9, "line_of_sight": False}, [1, 2]),
        ("H~EsE", {"max_range": 9}, [1]),
    ],
)
def test_ranges_and_sight(picture, fields, targets):
    battle = drawn_battle(picture, skills=[skill("shot", **fields)])
    assert sorted(each.target for each in battle.candidates() if each.skill) == targets


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"area": "single"}, "...... ...... ..x... ...... ......"),
        ({"area": "cross", "radius": 2}, "..x... ..x... xxxxx. ..x... ......"),
        ({"area": "circle", "radius": 2}, "..x... .xxx.. xxxxx. ..x... ......"),
        ({"area": "line"}, "...... ...... .xxxx. ...... ......"),
        ({"area": "cone"}, "..x... .xxx.. .xxxx. .xx... ......"),
    ],
)
def test_areas_stop_at_walls(fields, expected):
    picture = "...... ...... H.E... ..#... ......"
    battle = drawn_battle(picture, skills=[skill("blast", max_range=4, **fields)])
    battle.widen()
    area = battle.area(index_of(battle, "blast", (2, 2)))
    assert " ".join(row_of(area, 6, y) for y in range(5)) == expected


@pytest.mark.parametrize(("friendly_fire", "hit"), [(False, [2, 3]), (True, [0, 1, 2, 3])])
def test_friendly_fire(friendly_fire, hit):
    blast = skill("blast", area="circle", friendly_fire=friendly_fire)
    events = use(drawn_battle("HEE .A.", skills=[blast]), "blast", (1, 0))
    assert [event.unit for event in events if event.kind == "damage"] == hit


def test_a_whirlwind_spares_its_user_and_an_aura_takes_in_allies():
    whirl = skill("whirl", area="circle", max_range=0, friendly_fire=True, amount=20)
    aura = skill("aura", "self", "heal", area="circle")
    battle = drawn_battle("AHE ..A", skills=[whirl, aura])
    use(battle, "whirl")
    wait_for_the_hero(battle)
    use(battle, "aura")
    assert [unit.hp for unit in battle.units()] == [100, 90, 100, 80]


def test_cover_and_damage_of_terrain():
    level = drawn_map("^f")
    data = drawn_data("HE", skills=[skill("hit")])
    events = use(Battle(Scenario(data, level)), "hit")
    assert [(e.kind, e.unit, e.amount) for e in events[1:3]] == [("miss", 1, 0), ("damage", 0, 7)]
    data["units"][0]["movement"] = data["units"][2]["movement"] = "flying"
    events = use(Battle(Scenario(data, level)), "hit")
    assert [(e.kind, e.unit, e.amount) for e in events[1:]] == [("damage", 1, 10)]


def test_a_status_can_slow_a_unit():
    slow = {"id": "slow", "target": "self", "effects": [{"type": "status", "status": "slow"}]}
    data = drawn_data("H....E", hero={"move": 4}, skills=[slow])
    data["statuses"] = [{"id": "slow", "multiply": {"move": 0.5}}]
    battle = Battle(Scenario(data, drawn_map("H....E")))
    use(battle, "slow", destination=(0, 0))
    wait_for_the_hero(battle)
    assert row_of(battle.destinations(), 6) == "xxx..."


def test_reaching_a_place_wins_at_once():
    battle = drawn_battle("H..E", hero={"move": 2}, objective={"type": "reach", "area": [[2, 0]]})
    events = battle.act(int(battle.score("scripted").argmax()))
    assert [(e.kind, e.amount) for e in events] == [("move", 2), ("skill", 0), ("objective", 0)]
    assert (battle.is_over, battle.winner) == (True, 0)


@pytest.mark.parametrize(
    ("width", "unit", "ending"), [(1, "H", (0, 2)), (2, "H", (-1, 5)), (1, "A", (-1, 5))]
)
def test_holding_a_place_takes_rounds_and_no_enemy_on_it(width, unit, ending):
    objective = {"type": "hold", "area": [[0, 0, width, 1]], "rounds": 2, "unit": unit}
    battle = drawn_battle("HEA", objective=objective, rules={"max_rounds": 5})
    while not battle.is_over:
        battle.act(0)
    assert (battle.winner, battle.round) == ending


@pytest.mark.parametrize("policy", ["greedy", "scripted"])
def test_a_unit_with_nothing_in_reach_closes_in_by_a_real_path(policy):
    picture = "......... .#######. .#H#E.... .#.###### ........."
    battle = drawn_battle(picture, hero={"move": 3}, skills=[skill("hit", amount=100)])
    while not battle.is_over:
        battle.act(int(battle.score(policy).argmax()))
    assert (battle.winner, battle.round) == (0, 7)


def test_threat_is_where_an_enemy_can_walk_and_then_strike():
    battle = drawn_battle("H...#..E", hero={"move": 1}, skills=[skill("shot", max_range=5)])
    assert row_of({(x, 0) for x in range(8) if battle.threat(1, (x, 0))}, 8) == "xxxxx..."
    assert battle.threat(0, (6, 0)) == 0


def test_odd_seeds_swap_the_sides():
    data = drawn_data("H..E", rules={"swap_sides": True})
    data["teams"] = [{"members": [s], "spawn": [[x, 0]]} for s, x in (("H", 0), ("E", 3))]
    scenario = Scenario(data, drawn_map("...."))
    assert [Battle(scenario, seed).units()[0].cell[0] for seed in range(4)] == [0, 3, 0, 3]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda d: d["teams"][1]["members"][0].update(at=[1, 0]),
            r"E is inside a wall at \(1, 0\)",
        ),
        (
            lambda d: d["teams"][1]["members"][0].update(at=[0, 0]),
            r"members\[0\].at: E is on another",
        ),
        (lambda d: d["teams"][1]["members"][0].update(at=[9, 0]), "off the map"),
        (lambda d: d["teams"][1]["members"][0].update(at=[1]), r"at: expected \[x, y\]"),
        (lambda d: d["teams"][1].update(members=["E"]), r"teams\[1\].spawn: 1 units need a place"),
        (lambda d: d["teams"][1].update(members=["E"], spawn=[[1, 0]]), "no cell that E can stand"),
        (lambda d: d["rules"].update(swap_sides=True), "start in their team's spawn"),
        (lambda d: d["units"][0].update(movement="boat"), "there is no movement 'boat'"),
        (lambda d: d.update(skills=[skill("a", min_range=2)]), r"skills\[0\].min_range"),
        (lambda d: d.update(skills=[skill("a", "self", area="cone")]), "has no direction"),
        *((lambda d, p=p: d.update(map=p), "map: expected the path") for p in ("/a.wmap", "a.py")),
    ],
)
def test_what_does_not_fit_is_named(change, message):
    data = drawn_data("H#E")
    change(data)
    with pytest.raises(InputError, match=message):
        Scenario(data, drawn_map("H#E"))


def test_an_objective_out_of_reach_is_flagged_where_it_is():
    battle = drawn_battle("H#.E", objective={"type": "reach", "area": [[2, 0]]})
    [(cell, reason)] = battle.scenario.flaws()
    assert (cell, reason.split(":")[0]) == ((2, 0), "teams[0].objective")


def test_the_map_is_read_from_beside_the_scenario(tmp_path):
    (tmp_path / "fight.wbattle").write_text(json.dumps(drawn_data("H.E")))
    with pytest.raises(InputError, match=r"fight\.wbattle: map: .*field\.wmap: cannot be read"):
        Scenario.load(tmp_path / "fight.wbattle")
    drawn_map("...").save(tmp_path / "field.wmap")
    assert Battle(Scenario.load(tmp_path / "fight.wbattle")).units()[1].cell == (2, 0)
    with pytest.raises(InputError, match="has not been loaded"):
        Battle(Scenario(drawn_data("H.E")))
