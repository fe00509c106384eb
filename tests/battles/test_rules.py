import pytest

from support.scenarios import (
    damage,
    duel,
    gives,
    hp,
    idle,
    scenario_data,
    skill,
    targets,
    unit,
    usable,
    use,
)
from wits.battles import Battle, Candidate, Scenario
from wits.errors import InputError

HIT = skill("hit", damage("a.attack * 2 - b.defense"))
SLAY = skill("slay", damage(999))


def kinds(events):
    return [event.kind for event in events]


def test_damage_follows_its_formula_and_a_fall_ends_the_battle():
    battle = duel(HIT, SLAY)
    assert use(battle, "hit") == [("skill", 0, "hit", None, 0), ("damage", 1, "hit", None, 16)]
    assert kinds(use(battle, "slay")) == ["skill", "damage", "fall"]
    assert (hp(battle), battle.winner, battle.candidates()) == ([0, 84], 1, [])
    with pytest.raises(InputError, match="over"):
        battle.act(0)


def test_an_illegal_choice_changes_nothing():
    battle = duel(HIT)
    before = battle.hash()
    with pytest.raises(InputError, match="no candidate 2"):
        battle.act(2)
    assert battle.hash() == before


def test_running_out_of_rounds_is_a_draw():
    battle = duel(rules={"max_rounds": 3})
    idle(battle, 6)
    assert (battle.is_over, battle.winner, battle.round) == (True, -1, 3)


def test_felling_each_other_is_a_draw():
    battle = duel(skill("blast", damage(999), damage(999, on="user")))
    use(battle, "blast")
    assert (hp(battle), battle.winner, battle.is_over) == ([0, 0], -1, True)


def test_speed_orders_each_round_and_equals_take_turns_at_going_first():
    haste = {"id": "haste", "multiply": {"speed": 3}}
    battle = duel(skill("rush", gives("haste"), target="self"), statuses=[haste])
    idle(battle)
    use(battle, "rush")
    assert battle.actor == 1
    assert {duel(foe={"stats": {"speed": 2}}, seed=seed).actor for seed in range(20)} == {0, 1}


def test_mp_is_spent_regenerated_and_restored():
    rest = skill("rest", {"type": "restore_mp", "amount": 99}, target="self")
    battle = duel(skill("bolt", mp_cost=15), rest, rules={"mp_regen": 2})
    use(battle, "bolt")
    idle(battle)
    assert battle.units()[0].mp == 7
    assert "bolt" not in usable(battle)
    assert use(battle, "rest")[1].amount == 13


def test_a_cooldown_lasts_that_many_rounds():
    battle = duel(skill("slam", cooldown=2))
    use(battle, "slam")
    idle(battle)
    ready = []
    for _ in range(3):
        ready.append("slam" in usable(battle))
        idle(battle, 2)
    assert ready == [False, False, True]


def test_scopes_and_revival():
    scopes = ["enemy", "ally", "self", "all_allies"]
    skills = [skill(scope, target=scope) for scope in scopes] + [
        SLAY,
        skill("all_enemies", damage(5), target="all_enemies"),
        skill("raise", {"type": "revive", "amount": "b.max_hp / 4"}, target="fallen_ally"),
    ]
    a, b, c, d = (
        unit(name, *(each["id"] for each in skills), speed=speed)
        for name, speed in (("a", 4), ("b", 1), ("c", 3), ("d", 2))
    )
    battle = Battle(Scenario(scenario_data(skills, [a, b], [c, d])))
    assert [targets(battle, name) for name in [*scopes, "raise"]] == [[2, 3], [0, 1], [0], [-1], []]
    use(battle, "slay", 2)
    assert (battle.actor, targets(battle, "ally"), targets(battle, "raise")) == (3, [3], [2])
    use(battle, "raise")
    use(battle, "all_enemies")
    assert hp(battle) == [100, 100, 20, 95]


def test_healing_stops_at_full_health_and_drain_heals_the_user():
    mend = skill("mend", {"type": "heal", "amount": 50}, target="self")
    battle = duel(HIT, mend, skill("bite", damage(20, drain=0.5)))
    use(battle, "hit")
    use(battle, "bite")
    assert hp(battle) == [80, 94]
    use(battle, "mend")
    assert hp(battle) == [100, 94]


def test_element_rates_of_the_unit_and_its_statuses_multiply():
    battle = duel(
        skill("flame", damage(10), element="fire"),
        elements=["fire"],
        statuses=[{"id": "oily", "element_rates": {"fire": 2}, "multiply": {"damage_taken": 1.1}}],
        foe={"element_rates": {"fire": 1.5}, "passives": ["oily"]},
    )
    use(battle, "flame")
    assert hp(battle) == [100, 67]


def test_hit_and_critical_chances_and_variance():
    swing = skill("swing", damage(20), hit_chance=0.8, critical_chance=0.15)
    results = [
        use(
            duel(
                swing,
                hero={"stats": {"critical": 0.1}},
                foe={"stats": {"evasion": 0.25}},
                rules={"variance": 0.2, "critical_multiplier": 2},
                seed=seed,
            ),
            "swing",
        )[1]
        for seed in range(3000)
    ]
    shares = [kinds(results).count(kind) / 3000 for kind in ("miss", "damage", "critical")]
    assert shares == pytest.approx([0.4, 0.45, 0.15], abs=0.03)
    assert {hit.amount for hit in results if hit.kind == "damage"} == set(range(16, 25))
    assert {hit.amount for hit in results if hit.kind == "critical"} <= set(range(32, 49))


def test_a_buff_lasts_its_duration_after_the_turn_that_cast_it_and_does_not_stack():
    might = {"id": "might", "duration": 2, "multiply": {"attack": 2}, "add": {"attack": 1}}
    battle = duel(skill("roar", gives("might"), gives("might"), target="self"), statuses=[might])
    use(battle, "roar")
    attacks = []
    for _ in range(3):
        idle(battle)
        attacks.append(battle.units()[0].stats["attack"])
        idle(battle)
    assert attacks == [21, 21, 10]


def test_damage_over_time_ticks_at_each_turn_of_its_bearer_and_can_fell():
    poison = {"id": "poison", "duration": 3, "damage": "a.attack * 3"}
    battle = duel(skill("sting", gives("poison")), statuses=[poison])
    events = use(battle, "sting") + idle(battle, 8)
    assert [e.amount for e in events if e.kind == "damage" and e.status == "poison"] == [30] * 3
    use(battle, "idle")
    use(battle, "sting")
    assert (hp(battle), battle.winner) == ([100, 0], 0)


def test_a_passive_heals_for_ever():
    battle = duel(
        skill("maul", damage(90)),
        statuses=[{"id": "troll", "heal": 7}],
        foe={"passives": ["troll"]},
    )
    use(battle, "maul")
    idle(battle, 10)
    assert hp(battle) == [100, 10 + 6 * 7]


def test_stun_skips_turns_unless_the_target_is_immune():
    setting = {"statuses": [{"id": "stun", "duration": 2, "stun": True}]}
    battle = duel(skill("bash", gives("stun")), **setting)
    assert "stunned" in kinds(use(battle, "bash"))
    assert "stunned" in kinds(idle(battle))
    idle(battle)
    assert (battle.actor, battle.round) == (1, 3)
    immune = duel(skill("bash", gives("stun")), foe={"immunities": ["stun"]}, **setting)
    use(immune, "bash")
    assert immune.actor == 1


def test_silence_forbids_spells_and_cleansing_removes_only_harm():
    battle = duel(
        skill("hush", gives("silence"), gives("glow")),
        skill("bolt", mp_cost=1),
        skill("kick", mp_cost=1, spell=False),
        skill("wash", {"type": "cleanse"}, target="self"),
        statuses=[{"id": "silence", "silence": True, "harmful": True}, {"id": "glow"}],
    )
    use(battle, "hush")
    assert usable(battle) == {"hush", "kick", "wash", "idle"}
    use(battle, "wash")
    assert battle.units()[1].statuses == {"glow": 2}


def test_a_unit_with_no_legal_skill_waits():
    data = scenario_data([], [unit("a", speed=2) | {"skills": []}], [unit("b")])
    battle = Battle(Scenario(data))
    assert battle.candidates() == [Candidate(None, -1)]
    battle.act(0)
    assert battle.actor == 1


def test_line_ups_are_drawn_from_the_seed_and_scaled():
    data = scenario_data([], [unit("a"), unit("b"), unit("c")], [unit("d")])
    data["teams"][0] = {"stat_scale": 1.5, "members": [{"unit": ["a", "b", "c"], "count": 2}]}
    scenario = Scenario(data)
    line_ups = {tuple(each.id for each in Battle(scenario, seed).units()) for seed in range(99)}
    assert line_ups == {(x, y, "d") for x in "abc" for y in "abc" if x != y}
    first = Battle(scenario).units()[0]
    assert (first.hp, first.mp, first.stats["attack"], first.stats["speed"]) == (150, 20, 15, 1)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * 4 - 10 / 5", 12),
        ("20 - 5 - 3", 12),
        ("-(2 - 9) * --2", 14),
        ("a.ATTACK * 1.5e0 + b.hp / 50 + a.mp / 20", 18),
        ("min(3, 9) + max(3, 9) + abs(0 - 2) + floor(2.9) + sqrt(16)", 20),
        ("if(b.hp < 50, 1, 7) + if(b.hp >= 100, 20, 2)", 27),
        ("(1 == 1) + (1 != 1) + (2 <= 1) + (2 > 1)", 2),
        ("7 + 5 / 0 + sqrt(-4)", 7),
        ("b.defense - a.attack", 0),
        ("1e300 * 1e300 - 1e300 * 1e300", 0),
        ("if(1, 1, 1 < 1 + 1 * " * 64 + "1" + ")" * 64, 1),
        ("0+" * 100000 + "3", 3),
    ],
    ids=lambda value: str(value)[:30],
)
def test_formulas(formula, value):
    battle = duel(skill("try", damage(formula)))
    use(battle, "try")
    assert hp(battle)[1] == 100 - value
