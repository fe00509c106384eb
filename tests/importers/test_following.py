"""Importing again, and converting onto a file, keep what the designer made or ask first."""

import shutil
from dataclasses import replace

import pytest

from support import SAMPLES
from support.grids import picture
from support.programs import wits
from support.tiled import element, layer, objects, properties, thing, tile, tileset, tmx
from wits.maps import Map
from wits.maps.importers import ChoiceNeededError, Choices
from wits.maps.importers.source import drops_changes, follow, import_again, import_for

FENCE = (0, 0), (1, 0)


@pytest.fixture
def source(tmp_path):
    return tmp_path / "a.tmx"


def first_import(source, *children, **attributes):
    source.write_text(tmx(*children, height=1, **attributes))
    return import_for(source.with_suffix(".wmap"), source, Choices()).map


def followed(level, source, *children, **attributes):
    source.write_text(tmx(*children, height=1, **attributes))
    level = Map.parse(level.format())
    fresh = import_again(level, source.with_suffix(".wmap"))
    return fresh, drops_changes(level, fresh)


def fences_at(*places):
    return objects("Collisions", *(thing(x, 0, 0, 16) for x in places))


def test_what_the_first_import_decided_is_followed(source):
    walls = layer("Walls", "1..1.")
    level = first_import(source, walls)
    later = tileset(tile(2, shapes=[thing(0, 0, 16, 16)])), walls, layer("Obstacles", ".1...")
    assert picture(followed(level, source, *later)[0]) == "#..#."
    notes = follow(level, source.with_suffix(".wmap")).notes
    assert notes == ["Not chosen as walls: the tiles on 'Obstacles'."]
    with pytest.raises(ChoiceNeededError, match="there is no 'Walls'"):
        followed(level, source, layer("Stones", "1..1."))


def test_tiles_that_state_their_walls_count_once_they_are_painted(source):
    tiles = tileset(tile(2, shapes=[thing(0, 0, 16, 16)]), tile(3, properties(solid="true")))
    level = first_import(source, tiles, layer("Walls", "1...."))
    later = tiles, layer("Walls", "....."), layer("Trees", ".23..")
    assert picture(followed(level, source, *later)[0]) == ".##.."


def test_a_class_may_go_and_come_back_but_a_new_name_for_it_is_asked_about(source):
    def rock(name):
        return layer("Walls", "1...."), objects("Things", thing(16, 0, 16, 16, type=name))

    level, _ = followed(first_import(source, *rock("wall")), source, layer("Walls", "1...."))
    assert picture(level) == "#...."
    assert picture(followed(level, source, *rock("wall"))[0]) == "##..."
    with pytest.raises(ChoiceNeededError, match="there is no 'wall'"):
        followed(level, source, *rock("solid"))


def test_a_later_namesake_that_is_no_wall_is_left_out(source):
    walls, art = layer("Walls", "1...."), layer("Walls", "..1..", properties(solid="false"))
    assert picture(followed(first_import(source, walls), source, walls, art)[0]) == "#...."


def test_the_designers_thin_walls_layout_and_comments_stay_as_the_sources_change(source):
    level = first_import(source, fences_at(32, 48))
    kept = [edge for edge in level.barred if (3, 0) not in edge]
    layout = level.layout._replace(cell_size=(64, 64), jumping=True)
    level = replace(level, barred=[*kept, FENCE], layout=layout, comments=[b"# The ledge"])
    for _ in range(2):
        level, drops = followed(level, source, fences_at(48, 64))
        assert (set(level.barred), drops) == ({FENCE, ((3, 0), (4, 0)), ((4, 0), (3, 0))}, False)
        assert level.layout == layout
        assert b"# The ledge\n" in level.format()
    level, _ = followed(level, source, fences_at(0), tileheight=8)
    assert (level.layout.cell_size, level.layout.offset) == ((64, 64), (8, 4))
    assert followed(level, source, fences_at(0), width=1)[1]


def test_a_terrain_follows_its_source_until_the_designer_sets_it(source):
    def mud(weight, rows="12..."):
        tiles = tileset(tile(2, properties(terrain="mud", weight=weight)))
        return tiles, layer("Ground", rows), layer("Walls", "....1")

    level, _ = followed(first_import(source, *mud(3)), source, *mud(5))
    assert level.terrains[2].weight == 5
    level.terrains[2] = level.terrains[2]._replace(weight=9)
    level, drops = followed(level, source, *mud(2))
    assert (level.terrains[2].weight, drops) == (9, False)
    assert followed(level, source, *mud(2, "11..."))[1]


def test_a_map_of_version_1_follows_its_source_and_keeps_what_was_added(tmp_path):
    for name in "version1_source.tmx", "version1_imported.wmap":
        shutil.copy(SAMPLES / "levels" / name, tmp_path)
    path, source = tmp_path / "version1_imported.wmap", tmp_path / "version1_source.tmx"
    level = Map.load(path)
    level = replace(level, barred=[FENCE], layout=level.layout._replace(cell_size=(32, 32)))
    source.write_text(source.read_text().replace("0,0,2,0,0,0,0,2", "0,0,0,0,2,0,0,2"))
    fresh = import_again(level, path)
    assert (picture(fresh), drops_changes(level, fresh)) == ("....# ..#.. .....", False)
    assert (fresh.barred, fresh.layout) == ([FENCE], level.layout)


def test_converting_writes_only_over_an_untouched_import_of_the_same_source(source):
    output, other = source.with_suffix(".wmap"), source.with_name("b.csv")
    other.write_text("0,1\n")
    first_import(source, layer("Walls", "1...."), element("group", name="More")).save(output)
    source.write_text(tmx(layer("Walls", ".1..."), height=1))
    wits("convert", source, output)
    untouched = output.read_text()
    assert "--force" in wits("convert", other, output, status=2).stderr
    for old, new in (".#...", "##..."), ("rows", "# Mine\nrows"), ("wmap 1", "<<<<<<< HEAD"):
        output.write_text(untouched.replace(old, new))
        wits("convert", source, output, status=2)
        assert output.read_text() == untouched.replace(old, new)
    wits("convert", source, output, "--force")
    assert output.read_text() == untouched


@pytest.mark.parametrize(
    ("name", "command", "other"),
    [
        ("a.wbattle", ["convert", "SHEET"], ["convert", SAMPLES / "sheets/crypt.csv"]),
        ("a.wmap", ["generate", "caves", "--size", "16x16", "-o"], None),
    ],
)
def test_a_command_writes_over_its_own_file_until_that_is_edited(
    tmp_path, monkeypatch, name, command, other
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    sheet, output = tmp_path / "sheet.csv", tmp_path / name
    sheet.write_text((SAMPLES / "sheets/crypt.csv").read_text())
    command = [sheet if word == "SHEET" else word for word in command]
    wits(*command, output)
    first = output.read_text()
    sheet.write_text(sheet.read_text().replace("Ghoul", "Ghast"))
    wits(*command, output, *([] if other else ["--seed", 2]))
    assert output.read_text() != first
    if other:
        wits(*other, output, status=2)
    output.write_text(edited := output.read_text().replace("1", "2", 2).replace("2", "1", 1))
    assert "--force" in wits(*command, output, status=2).stderr
    assert output.read_text() == edited
