import pytest

from support import SAMPLES
from support.programs import wits, wits_here
from wits.errors import InputError
from wits.games.pentago.sheet import read_positions
from wits.games.pentago.solver import Solver

SAMPLE = SAMPLES / "pentago.csv"
BOARD = "X" + "." * 35


@pytest.fixture
def sheet(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        return tmp_path / "sheet.csv"

    return write


def test_the_sample_holds_exact_values():
    boards, values = read_positions(SAMPLE)
    assert list(map(Solver().value, boards)) == values.tolist()
    assert set(values) == {1, 0, -1}


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace(",", ";").replace("\n", "\r\n"), "utf-8-sig"),
        (lambda text: text.replace(",", "\t").upper(), "utf-16"),
        (lambda text: "Positions, solved\n\n" + text.lower().replace("\n", ",\n,,\n"), "utf-8"),
        (
            lambda text: text.replace(",-1", ", \N{MINUS SIGN}1.0").replace("to_move", "To move"),
            "utf-8",
        ),
    ],
)
def test_a_sheet_may_be_saved_in_other_ways(sheet, change, encoding):
    read, expected = (
        read_positions(sheet(change(SAMPLE.read_text()), encoding)),
        read_positions(SAMPLE),
    )
    assert (read.boards == expected.boards).all()
    assert (read.values == expected.values).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("a,b\n", "expected a row of column names"),
        ("board,value\n", "no positions"),
        ("board,value,value\n", "line 1: there are two columns named 'value'"),
        (f"board,value\n{BOARD},2", "line 2: the value is '2'"),
        (f"board,to_move\n\n{BOARD},X", "line 3: to_move is 'X', but by the stone counts it is O"),
        (f"board,value\n{BOARD},O,1", "line 2: the row has more cells"),
    ],
)
def test_a_bad_sheet_is_refused(sheet, text, message):
    with pytest.raises(InputError, match=message):
        read_positions(sheet(text))


def test_an_impossible_board_names_its_file_and_line(sheet):
    failure = wits("pentago", "evaluate", sheet(f"board\n{BOARD}\nXX{BOARD[2:]}"), status=2).stderr
    assert "sheet.csv: line 3: the stone counts are wrong" in failure


def test_evaluate_scores_the_rows_that_have_a_value(sheet):
    x_has_five, x_wins_next = "XXXXX.OOOO.." + "." * 24, "XXXX..OOOO.." + "." * 24
    rows = f"board,value\n{x_has_five},-1\n{x_wins_next},0\n{x_wins_next},\n"
    result = wits_here("pentago", "evaluate", sheet(rows))
    assert (result["predictions"], result["accuracy"]) == ([-1, 1, 1], 0.5)
    assert result["confusion"] == [[0, 0, 0], [1, 0, 0], [0, 0, 1]]
    assert wits_here("pentago", "evaluate", sheet(f"board\n{BOARD}"))["accuracy"] is None
