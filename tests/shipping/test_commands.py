"""The manual's commands, typed into a shell beside the files that they name."""

import re
import shlex
import shutil
import sys

import pytest

from support import SAMPLES, rpg_maker
from support.logs import duel, write_log
from support.manual import samples
from support.programs import empty_project, run
from wits.host import bundle
from wits.maps.generators import generate_map
from wits.shipping.godot.install import copy_if_changed, install_addon

#: These need the checkout, a server or a cluster, which their own tests set up.
TESTED_ELSEWHERE = "^(test|package|data fetch|reproduce|#)|--scheduler"
#: Options that are added to keep a long command short. The last pattern that matches counts.
SHORTER = {
    "train ranker": "--iterations 1 --battles 100",
    "train ranker .*--imitate": "--battles 100",
    "train ranker logs/": "",
    "train selector": "--steps 50",
    "train meta-agent": "--no-built-in --plays 1 --work 100",
    "tournament": "--plays 1 --work 100",
    "calibrate": "--battles 200",
}
COPIES = {
    "ranker.onnx": bundle.MODELS / "battle_ranker.onnx",
    "tests/samples/win_rates.csv": SAMPLES / "win_rates.csv",
    **dict.fromkeys(
        ["fight.wbattle", "my_fight.wbattle", "my_game/fight.wbattle"],
        bundle.DEMO / "scenarios/arena.wbattle",
    ),
}
LEVEL = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"""
COMMANDS = {
    name: lines
    for name, code in samples("sh").items()
    if (
        lines := [
            line
            for line in re.findall(r"^(?:python run\.py|wits) +(.*)", code, re.MULTILINE)
            if not re.search(TESTED_ELSEWHERE, line)
        ]
    )
}


def add_projects(folder):
    empty_project(folder / "path/to/project")
    game = empty_project(folder / "my_game")
    install_addon(game)
    shutil.copytree(bundle.DEMO / "floe", game / "floe", ignore=shutil.ignore_patterns("floe.*"))
    shutil.move(game / "floe/self_play.tscn", game)


def add_maps(folder):
    for name in "my_levels", "godot_project/arcade/levels":
        shutil.copytree(bundle.DEMO / "arcade/levels", folder / name)
    for seed in range(4):
        generate_map("caves", 40, 40, seed=seed).save(folder / f"my_maps/{seed}.wmap")
    (folder / "level.tmx").write_text(LEVEL)


def add_battles(folder):
    statuses, skills, units, teams = (SAMPLES / "sheets/crypt.csv").read_text().split("\n\n")
    (folder / "skills.csv").write_text(f"{statuses}\n\n{skills}")
    (folder / "units.csv").write_text(f"{units}\n\n{teams}")
    (folder / "balance.csv").write_text("Name,HP\nGhoul,60\n")
    (folder / "policy.py").write_text(samples("python")["battle-editor_0"])
    troops = {"Troops": [rpg_maker.troop("Bat*2", 1, 1)]}
    rpg_maker.write(folder / "MyGame/data", rpg_maker.project() | troops)
    (folder / "logs").mkdir()
    log = write_log(folder / "logs/duel.jsonl", duel(200))
    log.write_text(log.read_text().replace("show-off", "human"))


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_succeeds(name, tmp_path):
    for add in add_projects, add_maps, add_battles:
        add(tmp_path)
    for copy, source in COPIES.items():
        if f" -o {copy}" not in COMMANDS[name][0]:
            copy_if_changed(source, tmp_path / copy)
    for line in COMMANDS[name]:
        options = [more for start, more in SHORTER.items() if re.match(start, line)][-1:]
        words = [shlex.quote(sys.executable), "-m wits", line.partition("#")[0], *options]
        assert run("sh", "-c", " ".join(words), cwd=tmp_path)
        for written in re.findall(r" -o (\S+)", line):
            assert (tmp_path / written).is_file()
