"""The command around the two games' experiments, which tests/games runs for real."""

import json

import pytest
from typer.testing import CliRunner

from wits.cli.main import app
from wits.io.table import Table
from wits.research.reproduce import freecell, pentago


@pytest.mark.parametrize("only", [None, "freecell", "pentago"])
def test_it_passes_its_options_on_and_prints_each_games_tables(only, tmp_path, monkeypatch):
    def experiment(name):
        return lambda root, seed, _, *sizes: [Table(name, "", [], [[str(root), seed, *sizes]])]

    monkeypatch.setattr(freecell, "reproduce_freecell", experiment("freecell"))
    monkeypatch.setattr(pentago, "reproduce_pentago", experiment("pentago"))
    options = [
        "--cache",
        str(tmp_path),
        "--seed",
        "3",
        "--games",
        "4",
        "--positions",
        "5",
        "--json",
    ]
    result = CliRunner().invoke(
        app, ["reproduce", "puzzles", *options, *["--only", only] * bool(only)]
    )
    both = {"freecell": [[str(tmp_path), 3]], "pentago": [[str(tmp_path), 3, 4, 5]]}
    assert json.loads(result.stdout) == ({only: both[only]} if only else both)
