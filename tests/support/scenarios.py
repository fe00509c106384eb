"""Tiny scenarios with no chance in them, for checking one rule at a time."""

from wits.battles import Battle, Scenario


def damage(amount, **more):
    return {"type": "damage", "amount": amount, **more}


def gives(status, **more):
    return {"type": "status", "status": status, **more}


def skill(name, *effects, target="enemy", **more):
    return {"id": name, "target": target, "effects": list(effects), **more}


def unit(name, *skills, speed=1, stats=None, **more):
    stats = {"max_hp": 100, "max_mp": 20, "attack": 10, "defense": 4, "speed": speed} | (
        stats or {}
    )
    return {"id": name, "stats": stats, "skills": [*skills, "idle"], **more}


def scenario_data(skills, first, second, **more):
    return {
        "version": 1,
        "skills": [*skills, skill("idle", target="self")],
        "units": [*first, *second],
        "teams": [{"members": [each["id"] for each in team]} for team in (first, second)],
        **more,
    }


def duel(*skills, hero=None, foe=None, seed=0, **more):
    """The hero is unit 0 and acts first, the foe is unit 1, and both have every skill."""
    names = [each["id"] for each in skills]
    first, second = unit("hero", *names, speed=2, **hero or {}), unit("foe", *names, **foe or {})
    return Battle(Scenario(scenario_data(skills, [first], [second], **more)), seed)


def use(battle, name, target=None):
    """Uses a skill on its only legal target, or on the one given."""
    [choice] = [
        index
        for index, candidate in enumerate(battle.candidates())
        if candidate.skill == name and target in (None, candidate.target)
    ]
    return battle.act(choice)


def idle(battle, turns=1):
    return [event for _ in range(turns) for event in use(battle, "idle")]


def usable(battle):
    return {candidate.skill for candidate in battle.candidates()}


def targets(battle, name):
    return [target for skill, target, *_ in battle.candidates() if skill == name]


def hp(battle):
    return [each.hp for each in battle.units()]
