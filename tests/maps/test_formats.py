import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import SAMPLES
from wits.errors import InputError
from wits.maps import Bounds, Layout, Map, Marker, Terrain, load_problems

WMAP = (SAMPLES / "version1.wmap").read_bytes()
MAP = (SAMPLES / "yard.map").read_bytes()
SCEN = (SAMPLES / "yard.map.scen").read_bytes()
YARD = Bounds(0, 0, 5, 4)

AS_PEOPLE_SAVE_IT = {
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "cr": lambda text: text.replace(b"\n", b"\r"),
    "bom": lambda text: b"\xef\xbb\xbf" + text,
    "trailing blanks": lambda text: text.replace(b"\n", b" \t\n"),
    "blank lines": lambda text: b"\n" + text.replace(b"\n", b"\n\n"),
    "no final newline": bytes.rstrip,
    "capitals": lambda text: text[:4].upper() + text[4:].replace(b"size", b"Size"),
}


def test_version_1_reads_whole_and_writes_back_unchanged():
    level = Map.parse(WMAP)
    assert level.bounds == (-2, -1, 6, 4)
    assert level.layout.cell_size == (16, 16)
    assert level.terrains[1] == Terrain("stone wall", "#", True, 1)
    assert level.markers == [Marker("spawn", (-2, -1)), Marker("café door", (3, 2))]
    assert level.to_grid().weights()[1].tolist() == [1, 1, 1, 1, 2.5, 1]
    assert level.format() == WMAP


def test_hexagons_and_barred_edges_read_whole_and_write_back_unchanged():
    level = Map.load(SAMPLES / "version1_hexagons.wmap")
    steps = level.to_grid().steps
    assert [len(steps(cell)) for cell in [(5, 3), (1, 3), (2, 3), (4, 4)]] == [6, 4, 5, 5]
    assert (4, 4) in steps((5, 4))
    assert level.format() == (SAMPLES / "version1_hexagons.wmap").read_bytes()


def test_comments_stay_above_their_lines_or_else_above_the_rows():
    text = (
        b"wmap 1\n# By Ren\xe9\n#\nsize 2 1\norigin 0 0\ntransform 0 1 -1 0 4 0\njumping on\n"
        b"terrain . open 1 ground\n# Slow.\nterrain , open 3 mud\n# The way in\nmarker 0 0 door\n"
        b"# Keep it small\nrows\n.,\n"
    )
    level = Map.parse(text.replace(b"\n", b"\r\n"))
    assert level.format() == text
    level.terrains[1] = Terrain("bog", ",", False, 5)
    level.markers = []
    assert level.format().endswith(
        b"# Slow.\nterrain , open 5 bog\n# The way in\n# Keep it small\nrows\n.,\n"
    )


def test_moving_ai_terrain():
    rows = Map.parse(MAP).to_grid().solid().astype(int).tolist()
    assert rows == [[0] * 5, [0, 1, 1, 1, 0], [0, 0, 1, 1, 0], [0] * 5]


@pytest.mark.parametrize("change", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_files_read_the_same_as_people_save_them(change, tmp_path):
    for text in WMAP, MAP:
        assert Map.parse(change(text)).format() == Map.parse(text).format()
    (tmp_path / "a.scen").write_bytes(change(SCEN))
    expected = load_problems(SAMPLES / "yard.map.scen", YARD)
    assert (load_problems(tmp_path / "a.scen", YARD) == expected).all()


@given(st.floats(0, width=32), st.floats(-1e6, 1e6, width=32), st.integers(0, 3), st.integers(0, 2))
def test_any_weight_and_layout_survive_a_save(weight, offset, mode, shape):
    layout = Layout(mode, 3 - mode, shape, (0.5, 32), (offset, 0))
    level = Map(np.zeros((1, 1), np.uint8), [Terrain("odd", "x", False, weight)], layout=layout)
    read = Map.parse(level.format())
    assert (read.terrains, read.layout) == (level.terrains, layout)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (WMAP, b"wmap 1", b"wmap 2", "line 1: .*version 2.*update Wits"),
        (WMAP, b"wmap 1", b"hello", "line 1: a map starts with"),
        (WMAP, b"size 6 4", b"size 9000 4", "line 2: .*limit of 8192"),
        (WMAP, b"size 6 4", b"size 8000 8000", "too short to hold"),
        (WMAP, b"size 6 4", b"size 6.5 4", "line 2: .*whole number, not '6.5'"),
        (WMAP, b"size 6 4\n", b"", "line 3: size and origin must come before"),
        (WMAP, b"cell_size 16 16", b"cell_size 0 16", "line 4: .*not 0"),
        (WMAP, b"offset 8 8", b"diagonals maybe", "line 5: 'maybe' is not one of: always"),
        (WMAP, b"2.5", b"2,5", "line 8: the weight must be a number such as 1.5, not '2,5'"),
        (WMAP, b"2.5", b"-1", "line 8: a weight must be 0 or more"),
        (WMAP, b"terrain ,", b"terrain .", "line 8: two terrains have the symbol '.'"),
        (WMAP, b"marker 3 2", b"marker 4 2", "line 11: .*outside the map"),
        (WMAP, "é".encode(), b"\xe9", "line 11: .*not plain UTF-8"),
        (WMAP, b".###,.", b".###,", "line 14: this row has 5 cells, but the map is 6 wide"),
        (WMAP, b".###,.", b".#x#,.", "line 14: 'x' in column 3"),
        (WMAP, b"======\n", b"", "ends after 3 of its 4 rows"),
        (WMAP, b"======\n", b"======\n......\n", "line 17: there are more rows"),
        (WMAP, WMAP, WMAP.decode().encode("utf-16"), "UTF-16"),
        (WMAP, WMAP, b"", "empty"),
        (MAP, b"height 4", b"height four", "line 2: the height must be a whole number"),
        (MAP, b"width 5\n", b"", "at least one cell"),
    ],
)
def test_a_broken_map_names_the_file_the_line_and_the_cause(text, old, new, message, tmp_path):
    (tmp_path / "broken.wmap").write_bytes(text.replace(old, new))
    with pytest.raises(InputError, match=f"broken.wmap: .*{message}"):
        Map.load(tmp_path / "broken.wmap")


def test_problems_may_name_a_map_with_spaces_and_follow_its_origin(tmp_path):
    (tmp_path / "a.scen").write_text("version 1.0\n3 my maps/yard 2.map 5 4 0 1 2 3 2.83\n")
    [problem] = load_problems(tmp_path / "a.scen", Bounds(-1, 10, 5, 4))
    assert [problem["start"].tolist(), problem["goal"].tolist()] == [[-1, 11], [1, 13]]
    assert problem["stated_cost"] == 2.83


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"version 1\n", b"", "line 1: .*starts with 'version 1'"),
        (b"\t5\t4\t0\t1", b"\t6\t4\t0\t1", "line 3: this problem is for a 6 x 4 map"),
        (b"\t6.41421356", b"", "line 2: expected 9 columns"),
        (b"2.41421356", b"2,41", "line 3: the length must be a number"),
    ],
)
def test_a_broken_problem_list(old, new, message, tmp_path):
    (tmp_path / "a.scen").write_bytes(SCEN.replace(old, new))
    with pytest.raises(InputError, match=message):
        load_problems(tmp_path / "a.scen", YARD)


def test_a_failed_save_keeps_the_old_file(tmp_path):
    path = tmp_path / "level.wmap"
    path.write_bytes(WMAP)
    with pytest.raises(InputError, match="has terrain 3"):
        Map(np.full((2, 2), 3, np.uint8), [Terrain("grass", ".")]).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [WMAP]
