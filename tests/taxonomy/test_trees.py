import tracemalloc
from functools import partial

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from support import SAMPLES
from support.programs import wits_here
from wits.taxonomy import Method, Tree, cluster, instability
from wits.taxonomy.associators import Bubbles, strengths_of
from wits.taxonomy.clustering import by_association
from wits.taxonomy.stability import distances_between, trimmed

LINE = np.array([[0.0], [1], [10], [13], [30]])


def blobs(count, seed=0):
    return (
        np.random.default_rng(seed).normal(size=(count, 3)) + 12 * np.eye(3)[np.arange(count) % 3]
    )


def test_upgma_is_written_as_newick_with_awkward_names_quoted():
    newick = cluster(LINE, "upgma").newick(["a", "b_1", "it's", "x (2)", "e"])
    assert newick == "(e:24,((a:1,'b_1':1):10,('it''s':3,'x (2)':3):8):13);"


def test_bubbles_give_what_the_papers_loop_gives():
    points, random = blobs(9), np.random.default_rng(1)
    distances = squareform(pdist(points))

    def blow():
        for _ in range(9 * 2000):
            inside = distances[random.integers(9)] <= random.uniform(0, distances.max())
            yield inside, 1 / inside.sum()

    assert Bubbles(2000)(points, random) == pytest.approx(strengths_of(blow(), 9), rel=0.06)


@pytest.mark.parametrize("method", Method)
def test_every_method_finds_three_blobs_and_one_of_each_for_a_test_set(method):
    points = blobs(45)
    tree = cluster(points, method, seed=3)
    assert sorted(set((leaves % 3).tolist()) for leaves in tree.branches(3)) in [
        [{a}, {b}, {3 - a - b}] for a in range(3) for b in range(3) if a != b
    ]
    picks = tree.diverse_set(points, 3)
    assert sorted(pick % 3 for pick in picks) == [0, 1, 2]
    assert np.linalg.norm(points[picks] - 12 * np.eye(3)[np.array(picks) % 3], axis=1).max() < 1.2
    assert np.array_equal(tree.linkage, cluster(points, method, seed=3).linkage)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("points", [np.zeros((1, 2)), np.eye(2), np.ones((6, 2))])
def test_few_points_and_equal_ones_still_make_a_tree(method, points):
    tree = cluster(points, method)
    assert sorted(np.concatenate(tree.branches(9))) == list(range(len(points)))
    assert "nan" not in tree.newick("abcdef"[: len(points)])


def test_an_associator_of_your_own_has_its_say():
    def by_parity(points, _):
        return strengths_of([([0, 2, 4], 1), ([1, 3], 1)], len(points))

    tree = cluster(LINE, partial(by_association, [by_parity]))
    assert sorted(sorted(leaves) for leaves in tree.branches(2)) == [[0, 2, 4], [1, 3]]


def test_the_distances_between_trees():
    balanced = Tree(np.array([[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 2, 4.0]]))
    ladder = Tree(np.array([[0, 1, 1, 2], [4, 2, 2, 3], [5, 3, 3, 4.0]]))
    assert distances_between(balanced, balanced) == (0, 0)
    # Of the six pairs, two differ by one leaf and one by two.
    assert distances_between(balanced, ladder) == (np.sqrt(6 / 6) / 4, 0.5)
    assert trimmed(ladder, 1).newick("acd") == "((a:2,c:2):1,d:3);"


def test_instability_is_nothing_for_a_plain_hierarchy_and_much_for_noise():
    nested = np.array([[100 * (i >> 2) + 10 * (i >> 1 & 1) + (i & 1)] for i in range(8)], float)
    assert instability(nested, "upgma") == (0, 0, 8)
    noisy = instability(blobs(30), partial(by_association, [Bubbles(1)]))
    assert noisy.clade_sizes > 2 * instability(blobs(30)).clade_sizes > 0


@pytest.mark.parametrize("method", [Method.BUBBLE, Method.UPGMA])
def test_a_thousand_rows_take_a_few_numbers_for_each_pair(method):
    tracemalloc.start()
    tree = cluster(blobs(1000) * np.linspace(1, 2, 1000)[:, None] ** 9, method)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * 8 * 1000 * 999 / 2
    assert tree.newick(list(map(str, range(1000)))).count(",") == 999


def test_the_command_clusters_rows_and_columns_and_writes_a_report(tmp_path):
    sheet = tmp_path / "rates.csv"
    sheet.write_text((SAMPLES / "win_rates.csv").read_text().replace("maze", "<b>maze"))
    result = wits_here(
        "cluster", sheet, "--branches", 3, "--instability", "-o", tmp_path / "t.html"
    )
    assert {(*sorted(each["rows"]), each["best"]) for each in result["branches"]} == {
        ("<b>maze", "escape", "mcts"), ("chase", "collect", "greedy"), ("crates", "mcts"),
    }  # fmt: skip
    assert (result["newick"].count(","), result["column_newick"].count(",")) == (4, 3)
    assert 0 <= result["instability"] < 0.2
    page = (tmp_path / "t.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;maze" in page and "<b>" not in page and page.count('class="tree"') == 2


def test_the_paper_is_run_again_in_each_space_and_on_a_matrix(monkeypatch):
    monkeypatch.setattr("wits.research.reproduce.taxonomy._POINTS", 12)
    monkeypatch.setattr("wits.research.reproduce.taxonomy._REPEATS", 1)
    result = wits_here("reproduce", "taxonomy", "--sets", 2, "--matrix", SAMPLES / "win_rates.csv")
    means = np.reshape([row["clade_sizes"]["mean"] for row in result["figure_1"]], (3, 7))
    assert (means[:, 0] > means[:, 2]).all() and (means > 0).all()
    assert [row["tree"] for row in result["gvgai"]] == ["Games"] * 8 + ["Agents"] * 8


def test_a_cut_by_cost_splits_the_dearest_branch_and_not_the_highest():
    tree = cluster(LINE, "upgma")
    cut = tree.cut(4, lambda leaves: len(leaves) + (0 in leaves))
    assert [leaves.tolist() for leaves in cut] == [[4], [0], [1], [2, 3]]
    assert [leaves.tolist() for leaves in tree.branches(4)] == [[4], [0, 1], [2], [3]]
    assert len(tree.cut(9, len)) == 5
