import numpy as np
import pytest

from support.programs import wits_here
from wits.errors import InputError
from wits.taxonomy import Results, Taxonomy
from wits.taxonomy.validation import validate

RANDOM = np.random.default_rng(0)
KINDS = np.arange(30) % 3
ROWS = [f"game {row}" for row in range(30)]
#: Each kind of row has a column that suits it, and each row is harder or easier.
RATES = 0.3 * np.eye(3)[KINDS] + RANDOM.uniform(0.2, 0.3, (30, 1)) + RANDOM.normal(0, 0.01, (30, 3))
TABLE = Results(ROWS, "abc", RATES)


def test_two_probes_place_a_row():
    found = validate(TABLE, 2)
    assert found.choices == dict(zip(ROWS, np.array([*"abc"])[KINDS], strict=True))
    assert found.static < found.selected == found.oracle


def test_features_that_say_nothing_gain_nothing():
    assert validate(TABLE, Results(ROWS, "xy", RANDOM.random((30, 2)))).gap.interval[0] < 0


def test_costs_are_kept_low_and_features_are_matched_by_name(tmp_path):
    (tmp_path / "costs.csv").write_bytes(Results(ROWS, "abc", 100 - 100 * RATES).to_csv())
    features = Results(ROWS[::-1], ["kind"], KINDS[::-1, None].astype(float))
    (tmp_path / "features.csv").write_bytes(features.to_csv())
    found = wits_here(
        "assign",
        tmp_path / "costs.csv",
        "--features",
        tmp_path / "features.csv",
        "--lower-is-better",
    )
    assert found["gap_closed"] == 1
    assert found["selected"] == pytest.approx(100 - 100 * RATES.max(axis=1).mean(), abs=1e-3)


@pytest.mark.parametrize(
    ("results", "clues", "cause"),
    [
        (TABLE, 3, "fewer than the 3 columns"),
        (TABLE, Results(ROWS[1:], "abc", RATES[1:]), "no row for game 0"),
        (Results(ROWS[:5], "abc", RATES[:5]), 1, "at least 10 rows"),
        (Results(ROWS, "abc", RATES, "a"), 1, "in all columns or in none"),
    ],
)
def test_what_cannot_be_tested_is_refused(results, clues, cause):
    with pytest.raises(InputError, match=cause):
        validate(results, clues)


def test_rows_play_alike_only_if_every_pair_does_in_every_column():
    values = np.array([[0, 0], [0.08, 0], [0.17, 0], [0, 0.5]])
    assert Taxonomy(Results("abcd", "xy", values)).alike(0.1) == [["a", "b"]]
