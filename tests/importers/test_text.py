import pytest

from support.grids import picture
from wits.errors import InputError


@pytest.mark.parametrize(
    "content",
    [
        "0,1,0,1\n1,0,0,1\n1,1,1,1\n",
        "0;1;0;1;\r\n1;0;0;1;\r\n1;1;1;1;\r\n;;;;\r\n",
        "0\t1\t0\t1\n1\t0\t0\t1\n1\t1\t1\t1".encode("utf-16"),
        "\ufeffsep=;\n0,0;1,0;0,0;1,0\n1,0;0,0;0,0;1,0\n1,0;1,0;1,0;1,0\n",
        '"0", "1", "0", "1" \n"1", "0", "0", "1" \n\n"1", "1", "1", "1"\n',
        "The cellar,,,\n,,,\nA,B,C,D\n0,1,0,1\n1,0,0,1\n1,1,1,1\n",
        "Level 3\n0,1,0,1\n1,0,0,1\n1,1,1,1\n",
        "0 1 0 1\n1 0 0 1\n1 1 1 1\n",
        "0.0e+00,1.0E+00,0,1\n1,0,0,1\n1,1,1,1\n",
        "0101\n1001\n1111\n",
        ".#.#  \r#..#\r####\r",
        "The cellar\n\n.x.X\nx..x\nXXxx\n",
        " # #\n#  #\n####\n",
        ",x,,x\nx,,,x\nx,x,x,x\n",
        "floor,Wall,floor,WALL\nwall,floor,floor,wall\nwall,wall,wall,wall\n",
        ",0,1,2,3\n0,0,1,0,1\n1,1,0,0,1\n2,1,1,1,1\n",
        "The cellar;;;;\ny/x;A;B;C;D\n1;;#;;#\n2;#;;;#\n3;#;#;#;#\n",
        "1,2,3,4\n.,#,.,#\n#,.,.,#\n#,#,#,#\n",
        "1\t0\t1\t0\t1\n2\t1\t0\t0\t1\n3\t1\t1\t1\t1\n",
        ",1,2,3,4\n,.,#,.,#\n2,#,.,.,#\n3,#,#,#,#\n",
        "```json\n[[0,1,0,1],[1,0,0,1],[1,1,1,1]]\n```\n",
        "var a: Array[Array] = [\n\t[0, 1, 0, 1],  # [Top]\n\t[1, 0, 0, 1],\n\t[1, 1, 1, 1],\n]\n",
        "int map[3][4] = {\r\n  {0, 1, 0, 1}, // y = 0\r\n  {1, 0, 0, 1},\r\n  {1, 1, 1, 1}\r\n};",
        "array([[0, 1, 0, 1],\n       [1, 0, 0, 1],\n       [1, 1, 1, 1]])",
        "[[False, True, False, True], [True, False, False, True], [True, True, True, True]]",
        'MAP = [\n    ".#.#",\n    "#..#",\n    "####",\n]\n',
        "[['.', '#', '.', '#'], ['#', '.', '.', '#'], ['#', '#', '#', '#']]",
        ".#@#\n#..#\n####\n",
        ".@.@\n@..@\n@@@@\n",
        "0101\n1@01\n1111\n",
        ",a,b,c,d\n3,.,#,.,#\n2,#,.,.,#\n1,#,#,#,#\n",
        ",10,11,12,13\n20,.,#,.,#\n21,#,.,.,#\n22,#,#,#,#\n",
        "grid = [\n [0,1,0,1],\n [1,0,0,1],\n [1,1,1,1],\n]  # level 1\n",
        "{ /* row (top) */ {0,1,0,1},\n{1,0, /* door */ 0,1},\n{1,1,1,1}}",
        "[0,1,0,1],\n[1,0,0,1],\n[1,1,1,1]",
        "['.', '#', '.', '#'],\n['#', '.', '.', '#'],\n['#', '#', '#', '#'],\n",
        '".#.#",\n"#..#",\n"####"\n',
    ],
    ids=range(37),
)
def test_one_grid_as_people_save_it(imported, content):
    assert picture(imported("a.csv", content).map) == ".#.# #..# ####"


def test_numbers_beside_wall_symbols_are_weights_and_letters_are_markers(imported):
    result = imported("a.csv", "S;1,5;#\n1;3;g\n")
    assert result.map.to_grid().weights().tolist() == [[1, 1.5, 1], [1, 3, 1]]
    assert result.map.markers == [("start", (0, 0)), ("goal", (2, 1))]
    assert result.notes == ["Walls are the cells with '#'.", "Numbers are weights."]


def test_a_short_run_of_weights_is_no_numbering(imported):
    weights = imported("a.csv", "1,2,3\n2,#,1\n3,1,2\n").map.to_grid().weights()
    assert weights.tolist() == [[1, 2, 3], [2, 1, 1], [3, 1, 2]]


def test_the_player_of_a_roguelike_is_a_marker(imported):
    assert imported("a.txt", "####\n#.@#\n####\n").map.markers == [("start", (2, 1))]
    level = imported("a.txt", "...\n.@.\n").map
    assert (picture(level), level.markers) == ("... ...", [("start", (1, 1))])


def test_a_maze_whose_trailing_floor_was_trimmed(imported):
    assert picture(imported("a.txt", "## ##\n#\n# ###\n").map) == "##.## #.... #.###"


def test_it_asks_about_other_values_and_keeps_them_as_terrain(imported):
    content = "~~.T\n.,,T\n"
    with pytest.raises(InputError, match=r"--solid with one of '~', '\.', 't', ','"):
        imported("a.txt", content)
    level = imported("a.txt", content, solid=["T", "~"]).map
    assert (picture(level), level.terrains[level.cells[1, 1]].name) == ("##.# ...#", ",")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0,1,0\n0,1\n0,1,1\n", "line 2: this row has 2 cells, but most have 3"),
        ("..#\n\n....\n#..\n", "line 3: this row has 4 cells"),
        ("-1,4\n4,17\n", "unclear which values"),
        ("###\n#X.\n", "unclear which values"),
        ("###\nWW.\n", "unclear which values"),
        ("[[0, 1],\n [0, 1],\n [0]]", "line 3: this row has 1 cells"),
        ("[[], [], []]", "no cells"),
        (" \n", "no cells"),
        (b"PK\3\4\0", "this is not a text file"),
        ("." * 9000, "limit of 8192"),
    ],
    ids=range(10),
)
def test_broken_grids(imported, content, message):
    with pytest.raises(InputError, match=f"a.txt: .*{message}"):
        imported("a.txt", content)
