import numpy as np
import pytest

from wits.errors import InputError
from wits.taxonomy import Scale, read_results

PLAIN = "game,a,b\nx,0.5,1200\ny,0.25,3\nz,1,-4\n"


@pytest.fixture
def read(tmp_path):
    def read_text(text, *lower, encoding="utf-8"):
        (tmp_path / "t.csv").write_text(text, encoding, newline="")
        return read_results(tmp_path / "t.csv", lower)

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(",", "\t").replace("\n", "\r\n"),
        PLAIN.replace(",", " | "),
        "a,game,b\n0.5,x,1200\n0.25,y,3\n1,z,-4\n",
        "\ufeffsep=;\ngame;a;b\nx;0,5;1.200\ny;0,25;3\nz;1;\N{MINUS SIGN}4\n",
        'game,a,b\nx,"0,5","1 200"\ny,"0,25",3\nz,1,-4\n',
        'game,a,b\nx,50%,"1,200"\ny,25 %,3\nz,100%,-4e0\n',
        f"Results of 2026,,\nRun by: QA,7,\n,,\n{PLAIN}\nAverage,0.58,400\nSource: nightly\n",
        ",game,a,kind,b,Total,\n,x,0.5,maze,1200,1200.5,\n,y,0.25,maze,3,3.25,\n,z,1,open,-4,-3,\n",
        "game,a,b\nx,0.5,1200\ngame,a,b\ny,0.25,3\nnot run,n/a,\nz,1,-4\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text):
    results, _ = read(text)
    assert (results.rows, results.columns) == (["x", "y", "z"], ["a", "b"])
    assert results.values.tolist() == [[0.5, 1200], [0.25, 3], [1, -4]]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_names_survive_other_encodings(read, encoding):
    assert read(PLAIN.replace("y,", "Épée,"), encoding=encoding)[0].rows[1] == "Épée"


@pytest.mark.parametrize(
    ("text", "rows", "columns", "note"),
    [
        ("x,0.5,0.1\ny,1,2\n", "x y", "column 2,column 3", "no row of names"),
        ("a,b\n0.5,1\n1,2\n", "line 2 line 3", "a,b", ""),
        ("seed,a\n7,0.5\n8,1\n", "7 8", "a", "taken for the rows' names"),
        ("map,8,32\nx,2,1\ny,5,3\n", "x y", "8,32", "Line 1 was taken for the names"),
        ('g,a\nx,"1,250"\ny,3\n', "x y", "a", "such as 1,250 were read as 1250"),
        ("g,a,b,c\nx,,,1\ny,1,2,3\nz,4,5,6\n", "x y z", "a,b,c", ""),
    ],
)
def test_what_is_guessed_is_said(read, text, rows, columns, note):
    results, notes = read(text)
    assert (" ".join(results.rows), ",".join(results.columns)) == (rows, columns)
    assert note in " ".join(notes) if note else not notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("PK\3\4\0", "save the sheet as CSV"),
        ("just some\nwords", "no row of numbers"),
        ("game,a,b\nx,1,2\n", "at least two rows"),
        (PLAIN.replace("0.25", "timeout"), "line 3, column 'a': expected a number or a blank"),
        (PLAIN.replace("0.25", "inf"), "not 'inf'"),
        (PLAIN.replace("0.25", "0,25"), "line 3: column 4 has a result but no name"),
        (PLAIN.replace("z,", "x,"), "line 2 and line 4: two rows are both named 'x'"),
        (PLAIN.replace("z,", '"z,'), "line 4: a quote"),
        ("g,a\n" + "".join(f"r{i},1\n" for i in range(5001)), "limit of 5000"),
    ],
    ids=lambda each: each[:24],
)
def test_a_table_that_cannot_be_read_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=rf"t\.csv: .*{message}"):
        read(text)


def test_lower_can_be_better(read):
    text = "g,wins,time (lower is better)\nx,1,10\ny,0,30\n"
    assert read(text)[0].points().tolist() == [[1, 30], [0, 10]]
    assert read(text, "wins")[0].points().tolist() == [[29, 20], [30, 0]]
    assert read(PLAIN, "all")[0].points().argmax(axis=1).tolist() == [0, 0, 1]
    with pytest.raises(InputError, match="no column 'speed'; there are a, b"):
        read(PLAIN, "speed")


@pytest.mark.parametrize("scale", Scale)
def test_blank_cells_and_constant_rows_leave_every_point_finite(read, scale):
    results, _ = read("g,a,b,c\nw,9,8,#N/A\nx,1,2,1\ny,9,8,7\nz,4,4,4\n")
    points = results.points(scale)
    assert np.isfinite(points).all()
    assert scale is Scale.ROWS or points[0, 2] > points[3, 2]
    assert scale is not Scale.ROWS or points[3].tolist() == [0.5] * 3
    assert [note.split(": ")[1] for note in results.advice(scale)] == ["1", "z"]


def test_the_public_matrices_read_with_their_quirks_named(public_data):
    folder = public_data("matrices")
    gvgai, atari = (read_results(next(folder.glob(f"{name}*")))[0] for name in ("gvgai", "atari"))
    assert (gvgai.values.shape, atari.values.shape) == ((108, 27), (57, 23))
    assert [note.split(": ")[1] for note in gvgai.advice(Scale.NONE)[:2]] == ["3", "40"]
    assert "--scale rows" in atari.advice(Scale.NONE)[0]
