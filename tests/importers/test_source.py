import shutil

import pytest

from support import SAMPLES
from support.programs import empty_project, wits, wits_json
from wits.errors import InputError
from wits.maps import DiagonalMode, Map, Marker
from wits.maps.importers import Choices, import_map
from wits.maps.importers.source import Source, drops_changes, import_again, import_for


@pytest.fixture
def source(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/level.csv").write_text("rock,rock,rock\nS,sand,sand\nsand,sand,rock\n")
    return tmp_path / "art/level.csv"


def test_a_top_row_of_one_repeated_word_is_no_title(source):
    source.write_text("rock,rock,rock\nsand,sand,sand\nsand,sand,sand\n")
    assert import_map(source, Choices(solid=["sand"])).map.bounds.height == 3


def test_importing_again_keeps_what_the_designer_added(source, tmp_path):
    path = tmp_path / "level.wmap"
    level = import_for(path, source, Choices(solid=["rock"])).map
    level.terrains = [t._replace(weight=2) if t.name == "sand" else t for t in level.terrains]
    level.markers = [*level.markers, Marker("chest", (1, 1)), Marker("far", (2, 2))]
    level.layout = level.layout._replace(cell_size=(8, 8), diagonal_mode=DiagonalMode.NEVER)
    level = Map.parse(level.format())
    source.write_text("rock,sand,S\nsand,sand,sand\n")

    fresh = import_again(level, path)
    assert fresh.to_grid().weights().tolist() == [[1, 2, 1], [2, 2, 2]]
    assert [marker.cell for marker in fresh.markers] == [(2, 0), (1, 1)]
    assert fresh.layout == level.layout


@pytest.mark.parametrize(
    ("old", "new", "drops"),
    [
        ("rows\n", "marker 1 1 chest\nrows\n", False),
        ("open 1 sand", "open 2 sand", False),
        ("source labels", "source unknown", False),
        ("rows\n#", "rows\n.", True),
        ("rows\n", "marker 2 2 chest\nrows\n", True),
        ("rows\n", "marker 1 1 start\nrows\n", True),
        ("marker 0 1 start", "marker 1 0 start", True),
        ("open 1 sand", "open 2 dunes", True),
    ],
)
def test_it_is_known_whether_importing_again_drops_a_change(source, tmp_path, old, new, drops):
    path = tmp_path / "level.wmap"
    text = import_for(path, source, Choices(solid=["rock"])).map.format().decode()
    assert old in text
    level = Map.parse(text.replace(old, new).encode())
    source.write_text("rock,sand,S\nsand,sand,sand\n")
    assert drops_changes(level, import_again(level, path)) == drops


def test_the_command_follows_a_moved_project_and_will_not_drop_paint(source, tmp_path):
    project = empty_project(tmp_path)
    wits("convert", source, project / "level.wmap", "--solid", "rock")
    moved = shutil.copytree(project, tmp_path.with_name(tmp_path.name + " moved"))
    (moved / "maps").mkdir()
    path = (moved / "level.wmap").rename(moved / "maps/level.wmap")
    (moved / "art/level.csv").write_text("rock,sand\nsand,S\n")
    assert wits_json("follow", path)["solid"] == 1

    painted = path.read_text().replace("rows\n#", "rows\n.")
    path.write_text(painted)
    assert "painted" in wits("follow", path, status=2).stderr
    assert path.read_text() == painted
    assert wits_json("follow", path, "--force")["solid"] == 1


def test_tilesets_are_sources_too(public_data, tmp_path):
    level = import_for(
        tmp_path / "desert.wmap", public_data("tiled") / "examples/desert.tmx", Choices(["Ground"])
    ).map
    assert [name.rpartition("/")[2] for name in Source.of(level).files] == [
        "desert.tmx",
        "desert.tsx",
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "no source"),
        (["file oops"], "damaged"),
        (['file ["a"]'], "damaged"),
        (["cells 1"], "damaged"),
    ],
)
def test_a_source_that_cannot_be_followed_is_explained(lines, message, tmp_path):
    level = Map.load(SAMPLES / "version1.wmap")
    level.source = lines
    with pytest.raises(InputError, match=message):
        import_again(Map.parse(level.format()), tmp_path / "level.wmap")


def test_problems_become_markers_on_the_map_that_they_name(tmp_path):
    problems = shutil.copy(SAMPLES / "yard.map.scen", tmp_path / "renamed.SCEN")
    with pytest.raises(InputError, match=r"yard\.map, is not beside it"):
        import_map(problems)
    shutil.copy(SAMPLES / "yard.map", tmp_path)
    assert [marker.name for marker in import_map(problems).map.markers] == ["start", "goal"] * 4
