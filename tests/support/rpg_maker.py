"""A small RPG Maker project, written as that editor writes its data folder."""

import json


def trait(code, number, value=1):
    return {"code": code, "dataId": number, "value": value}


def effect(code, number=0, first=1, second=0):
    return {"code": code, "dataId": number, "value1": first, "value2": second}


def skill(name, formula="0", kind=0, element=0, effects=(), **more):
    damage = {"type": kind, "elementId": element, "formula": formula, "variance": 20}
    plain = {"scope": 1, "occasion": 1, "stypeId": 0, "repeats": 1, "successRate": 100}
    costs = {"mpCost": 0, "tpCost": 0, "speed": 0}
    return {"name": name, "damage": damage, "effects": list(effects)} | plain | costs | more


def state(name, *traits, **more):
    turns = {"autoRemovalTiming": 1, "minTurns": 2, "maxTurns": 4}
    return {"name": name, "traits": list(traits), "restriction": 0} | turns | more


def enemy(name, *traits, skills=(1,), hp=180):
    actions = [{"skillId": number, "rating": 5, "conditionType": 0} for number in skills]
    traits = [trait(22, 0, 0.9), trait(31, 1, 0), *traits]
    return {
        "name": name,
        "params": [hp, 0, 22, 9, 8, 7, 11, 10],
        "actions": actions,
        "traits": traits,
    }


def troop(name, *enemies):
    members = [{"enemyId": number, "x": 0, "y": 0, "hidden": False} for number in enemies]
    return {"name": name, "members": members, "pages": [{"list": [{"code": 0}]}]}


def project():
    """Each list is numbered from 1."""
    bases = 300, 40, 16, 12, 14, 10, 20, 10
    learnings = [{"level": 1, "skillId": 5}, {"level": 8, "skillId": 6}]
    return {
        "System": {
            "gameTitle": "Lantern Road",
            "elements": ["", "Physical", "Flame", ""],
            "partyMembers": [1],
            "magicSkills": [1],
        },
        "Actors": [
            {"name": "Wren", "classId": 1, "initialLevel": 3, "equips": [1, 0, 1], "traits": []},
            {"name": "", "classId": 1, "initialLevel": 1, "equips": [], "traits": []},
        ],
        "Classes": [
            {
                "name": "Warden",
                "params": [[base + 2 * level for level in range(100)] for base in bases],
                "learnings": learnings,
                "traits": [trait(22, 0, 0.95), trait(41, 1), trait(51, 1), trait(21, 3, 1.5)],
            }
        ],
        "Weapons": [
            {"name": "Pike", "params": [0, 0, 10, 0, 0, 0, 0, 0], "traits": [trait(22, 0, -0.1)]}
        ],
        "Armors": [{"name": "Hood", "params": [0, 0, 0, 2, 0, 0, 0, 0], "traits": [trait(14, 3)]}],
        "Items": [{"name": "Tonic"}],
        "States": [
            state("Fallen", restriction=4),
            state("Braced", trait(62, 1), minTurns=1, maxTurns=1),
            state("Venom", trait(22, 7, -0.1), autoRemovalTiming=0),
            state(""),
            state("Dazed", trait(22, 6), restriction=4, removeByDamage=True),
        ],
        "Skills": [
            skill("Strike", "a.atk * 4 - b.def * 2", 1, -1, [effect(21)]),
            skill("Brace", effects=[effect(21, 2)], scope=11),
            skill("-----Spells"),
            skill(""),
            skill("\\I[64]Cinder", "60 + a.mat * 2 - b.mdf", 1, 2, mpCost=5, stypeId=1),
            skill("Rouse", effects=[effect(22, 1), effect(11, 0, 0.25)], scope=9, stypeId=1),
            skill("Sting", "a.atk", 1, effects=[effect(21, 3, 0.4)], repeats=2, tpCost=25),
            skill("Flee", effects=[effect(41)], scope=11),
        ],
        "Enemies": [
            enemy("Moth", trait(11, 2, 2)),
            enemy(""),
            enemy("沼の蛇", trait(22, 7, 0.05), skills=(1, 7, 8), hp=260),
        ],
        "Troops": [troop("Moth*2", 1, 1), troop(""), troop("Marsh", 3, 1)],
    }


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        text = json.dumps(content, ensure_ascii=False)
        if isinstance(content, list):
            numbered = ({"id": n, "note": ""} | entry for n, entry in enumerate(content, 1))
            lines = (json.dumps(entry, ensure_ascii=False) for entry in (None, *numbered))
            text = "[\n" + ",\n".join(lines) + "\n]"
        (folder / f"{name}.json").write_text(text, encoding="utf-8")
    return folder
