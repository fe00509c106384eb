"""The columns of each kind of table, under the names that designers give them."""

import re
import unicodedata
from collections.abc import Sequence

from wits.errors import InputError

#: Each field, with its other names.
STATS = {
    "max_hp": "hp mhp health max_health hit_points",
    "max_mp": "mp mmp mana max_mana",
    "attack": "atk strength str",
    "defense": "def defence armor armour",
    "magic": "mag mat magic_attack int intelligence",
    "resistance": "res mdf magic_defense magic_defence",
    "speed": "spd agi agility",
    "accuracy": "acc hit",
    "evasion": "eva dodge",
    "critical": "crit cri critical_chance crit_chance",
    "damage_taken": "",
}
_LABELS = {"id": "key", "description": "desc"}
_FIELDS = {
    "skills": {
        **_LABELS,
        "name": "skill skill_name ability",
        "target": "targets scope",
        "mp_cost": "mp cost mana mana_cost",
        "cooldown": "cd",
        "element": "",
        "hit_chance": "hit accuracy hit_rate",
        "critical_chance": "crit critical crit_chance",
        "spell": "",
        "damage": "dmg formula damage_formula power",
        "drain": "",
        "heal": "healing",
        "restore_mp": "",
        "revive": "",
        "cleanse": "",
        "status": "statuses inflicts applies",
        "status_chance": "chance",
    },
    "statuses": {
        **_LABELS,
        "name": "status status_name state",
        "duration": "turns",
        "harmful": "debuff",
        "stun": "stuns",
        "silence": "silences",
        "damage": "dmg",
        "heal": "healing",
        "element": "",
    },
    "units": {
        **_LABELS,
        "name": "unit unit_name character enemy monster",
        "role": "class",
        **STATS,
        "skills": "abilities",
        "passives": "",
        "immunities": "immune immune_to",
        "team": "side",
        "count": "",
    },
    "teams": {
        "name": "team team_name side id",
        "members": "member unit units",
        "count": "",
        "stat_scale": "scale",
    },
    "rules": {"max_rounds": "rounds", "mp_regen": "", "critical_multiplier": "", "variance": ""},
}
_KIND_WORDS = {
    "skills": "skill|abilit|spell",
    "statuses": "status|state",
    "units": "unit|enem|hero|character|monster|actor",
    "teams": "team|troop",
    "rules": "rule",
}


def name_key(text: str) -> str:
    """Makes "Max HP", "max_hp" and "maxHp" equal."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def _by_name(fields: dict[str, str]) -> dict[str, str]:
    return {name_key(name): key for key, more in fields.items() for name in [key, *more.split()]}


STAT_NAMES = _by_name(STATS)
_NAMES = {kind: _by_name(fields) for kind, fields in _FIELDS.items()}


def field_of(kind: str, title: str) -> str | None:
    """A column's field. Those of a nested object read as "multiply.attack"."""
    title = re.sub(r"\(.*\)", "", title).strip()
    key = name_key(title)
    if known := _NAMES[kind].get(key) or _NAMES[kind].get(re.sub("^stats|(?<=.)id$", "", key)):
        return "id" if known == "name" and key.endswith("id") and kind != "teams" else known
    if kind == "statuses" and (change := re.fullmatch("(multiply|add)(.+)", key)):
        stat = STAT_NAMES.get(change[2])
        return f"{change[1]}.{stat}" if stat else None
    rate = re.fullmatch(r"(.+?)[\W_]*rate|element[\W_]*rates?[\W_]+(.+)", title, re.IGNORECASE)
    if rate and kind in ("statuses", "units"):
        subject = rate[1] or rate[2]
        stat = STAT_NAMES.get(name_key(subject)) if kind == "units" else None
        return stat or f"element_rates.{subject}"
    return None


def _count_fields(kind: str, titles: Sequence[str]) -> int:
    return len({field_of(kind, title) for title in titles} - {None})


def count_known(titles: Sequence[str]) -> int:
    return max(_count_fields(kind, titles) for kind in _FIELDS)


def is_header(cells: Sequence[str]) -> bool:
    """A row of data may hold column names too, as a skill "Heal" on an "enemy" does."""
    if any(re.fullmatch(r"[-+\d.,% ]+", cell) for cell in cells):
        return False
    keys = [name_key(cell) for cell in cells]
    if "enemy" in keys[1:] or count_known(cells) < 2:
        return False
    return _count_fields("rules", cells) > 1 or any(
        field_of(kind, cell) in ("id", "name") for kind in _FIELDS for cell in cells
    )


def kind_named(text: str) -> str | None:
    kinds = [kind for kind, words in _KIND_WORDS.items() if re.search(words, text, re.IGNORECASE)]
    return kinds[0] if len(kinds) == 1 else None


def kind_of(titles: Sequence[str], *hints: str) -> str:
    """The kind that has most of these columns. A title or a file's name settles a tie."""
    most = count_known(titles)
    kinds = [kind for kind in _FIELDS if _count_fields(kind, titles) == most]
    if kinds == ["units", "teams"]:  # "team, unit, count" lists the members of teams.
        kinds = ["teams"]
    for kind in kinds if len(kinds) == 1 else map(kind_named, hints):
        if kind and kind in kinds:
            return kind
    raise InputError(
        f"these columns fit {' and '.join(kinds)}; say which in a title above them, "
        "or in the file's name"
    )
