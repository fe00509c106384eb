"""The experiments of Sigurdson and Bulitko, on a benchmark of a few small maps."""

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from support.programs import wits_here
from wits.errors import InputError
from wits.maps import Grid, movingai
from wits.maps.generators import generate_map
from wits.maps.problems import draw_problems
from wits.research.reproduce.selection.classifiers import Classifier
from wits.research.reproduce.selection.pictures import draw_picture
from wits.research.reproduce.selection.racing import ROUNDS, race
from wits.research.reproduce.selection.resnet import load_resnet, make_resnet
from wits.research.reproduce.selection.study import Split, Study, StudySettings
from wits.research.reproduce.selection.trials import Trial, summarize
from wits.selection.sweep import Sweeper


@pytest.fixture(scope="module")
def benchmark(tmp_path_factory):
    """Each game has three maps of its own kind. The last two of each are the same."""
    folder = tmp_path_factory.mktemp("movingai")
    for each, kind in zip(movingai.SETS, ("rooms", "caves", "mazes", "open"), strict=True):
        (folder / each.name).mkdir()
        for number in range(3):
            grid = generate_map(kind, 32, 24, min(number, 1)).to_grid()
            rows = "\n".join("".join(".@"[cell] for cell in row) for row in grid.solid().tolist())
            path = folder / each.name / f"{number}.map"
            path.write_text(f"type octile\nheight 24\nwidth 32\nmap\n{rows}\n")
            ends = draw_problems(grid, 12, np.random.default_rng(number))
            ends["goal"][0] = ends["start"][0]
            lines = [f"0 m 32 24 {s[0]} {s[1]} {g[0]} {g[1]} 0" for s, g, _ in ends]
            path.with_suffix(".map.scen").write_text("\n".join(["version 1", *lines]))
    return folder


def test_the_command_prints_every_level_and_every_extension(benchmark, tmp_path):
    torch.manual_seed(0)
    save_file(make_resnet().state_dict(), tmp_path / "model.safetensors")
    command = (
        *("reproduce", "selection", "--data", benchmark, "--cache", tmp_path / "cache"),
        *("--algorithms", 30, "--problems", 6, "--splits", 2, "--trials", 3),
        *("--weights", tmp_path / "model.safetensors"),
    )
    result = wits_here(*command)
    ours = [row for row in result["table_1"] if "gain" in row]
    assert [row["level"] for row in ours] == [
        *np.repeat(["Game type", "Game", "Map"], 2),
        *["Problem"] * 3,
    ]
    for row in ours[4:] + result["future_work"][2:]:
        assert (
            1 <= row["oracle"]["mean"] <= min(row[name]["mean"] for name in ("static", "selected"))
        )
    assert ours[4]["split_oracle"]["mean"] >= ours[4]["oracle"]["mean"]
    assert result["algorithms"][0]["mean"] < result["algorithms"][-1]["mean"]
    variants = " ".join(row["variant"] for row in result["future_work"])
    assert all(word in variants for word in ("Optuna", "regret", "floor", "outsiders"))
    assert wits_here(*command) == result


def test_copies_of_a_map_stay_on_one_side(benchmark):
    study = Study(benchmark, StudySettings(algorithms=4, problems=4, splits=10), Sweeper())
    for training, test, _ in study.maps[1]:
        maps = [{study.workloads[i].packed_map for i in part} for part in (training, test)]
        assert (len(maps[0]), len(maps[1]), len(maps[0] | maps[1])) == (6, 2, 8)


def test_test_maps_take_no_part_in_racing_or_in_the_portfolio(benchmark):
    study = Study(benchmark, StudySettings(algorithms=60, problems=10), Sweeper())
    training, test = np.arange(9), np.arange(9, 12)

    def decide(workloads, other_training):
        trainings, groups = [training, other_training], [study.games == i for i in range(4)]
        table, fields = race(Sweeper(), workloads, study.algorithms, trainings, groups, ROUNDS)
        assert np.isnan(table).any()
        assert np.isfinite(table[:, :, fields[0]]).all()
        means, split = table.mean(axis=1), Split(training, test, fields[0])
        trials = Trial.by_portfolio(means, split, 3), Trial.by_class(means, split, study.games)
        return fields[0].tolist(), [trial.members for trial in trials]

    other_tests = study.workloads[:9] + study.workloads[:3]
    assert decide(study.workloads, test) == decide(other_tests, training)


def test_the_split_oracle_gains_nothing_by_luck():
    random, maps = np.random.default_rng(0), np.arange(2000)
    problems = 1 + random.exponential(10, (2000, 10, 2))

    def oracles():
        trial = Trial.by_portfolio(problems.mean(axis=1), Split(maps, maps, np.arange(2)), 2)
        return trial.table.min(axis=1).mean(), trial.split_oracle(problems)

    assert oracles() == pytest.approx((9.2, 11), abs=0.25)
    problems[::2, :, 0] += 30
    problems[1::2, :, 1] += 30
    assert oracles() == pytest.approx((11, 11), abs=0.25)


def test_regret_makes_a_classifier_shun_a_rare_disaster():
    # Where the feature is high, the second algorithm wins a little, often, and loses much, seldom.
    random, items = np.random.default_rng(0), np.arange(800)
    is_high = items % 2 == 1
    second = np.where(is_high, np.where(random.random(800) < 0.2, 30, 4), 2)
    table = np.stack([np.full(800, 5.0), second], axis=1)
    trial = Trial.by_portfolio(table, Split(items[:600], items[600:], np.arange(2)), 2)
    features = np.repeat(is_high[:, None], 8, axis=1).astype(np.float32)
    plain, weighted = (
        trial.run(Classifier.on_frozen_features(features), x, 0) for x in (False, True)
    )
    assert plain["accuracy"] > weighted["accuracy"]
    assert weighted["selected"] == 3.5 < plain["selected"]


def test_intervals_allow_for_splits_that_overlap():
    summary = summarize([{"static": 5.0, "selected": 4.0 + i % 2} for i in range(20)])
    assert summary["gain"] == pytest.approx({"mean": 0.5, "margin": 0.6647}, abs=1e-4)
    assert summary["better"] == 0.5


def test_a_problem_is_drawn_on_its_map():
    solid = np.zeros((20, 40), bool)
    solid[10:] = True
    picture = draw_picture(Grid.from_arrays(solid), 227, {"start": (4, 2), "goal": (35, 2)})
    colours, counts = np.unique(picture[:100].reshape(-1, 3), axis=0, return_counts=True)
    assert dict(zip(map(tuple, colours.tolist()), counts, strict=True)) == {
        (0, 255, 0): 9, (255, 0, 0): 9, (0, 0, 255): 173, (255, 255, 255): 22509,
    }  # fmt: skip
    assert not picture[120:].any()


def test_resnet_has_its_published_size_and_refuses_other_weights(tmp_path):
    assert sum(each.numel() for each in make_resnet().parameters()) == 11_689_512
    save_file({"weight": torch.zeros(1)}, tmp_path / "other.safetensors")
    with pytest.raises(InputError, match=r"other\.safetensors: these are not the weights"):
        load_resnet(tmp_path / "other.safetensors")
