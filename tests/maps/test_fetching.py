"""`wits data fetch`, against a server of the test's own."""

import zipfile

import pytest

from support import SAMPLES
from support.programs import wits_here
from support.server import serving
from wits.errors import InputError, SetupError
from wits.maps import movingai

MAP, PROBLEMS = ((SAMPLES / name).read_bytes() for name in ("yard.map", "yard.map.scen"))


def publish(folder, name, members):
    (folder / name.split("-")[0]).mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / name.split("-")[0] / name, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, content)


@pytest.fixture
def site(tmp_path, monkeypatch):
    for each in movingai.SETS:
        members = {"a.map": MAP, "../../b.map": MAP, "__MACOSX/._a.map": b"\0"}
        publish(tmp_path / "site", f"{each.name}-map.zip", members)
        members = {"a.map.scen": PROBLEMS, "inner/b.map.scen": PROBLEMS}
        publish(tmp_path / "site", f"{each.name}-scen.zip", members)
    with serving(tmp_path / "site", monkeypatch) as address:
        yield address


def test_the_four_sets_land_in_their_folders(site, tmp_path, monkeypatch):
    monkeypatch.setenv("WITS_DATA", str(tmp_path / "data"))
    folder = tmp_path / "data" / "movingai"
    with pytest.raises(InputError, match="wits data fetch"):
        movingai.list_maps(folder)
    assert wits_here("data", "fetch", "--site", site) == {"folder": str(folder), "maps": 8}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "site"]
    assert (folder / "sc1" / "b.map.scen").read_bytes() == PROBLEMS
    assert movingai.fetch(folder, f"{site}/gone") == 8


@pytest.mark.parametrize(
    ("name", "members", "message"),
    [
        ("sc1-map.zip", None, "sc1-map.zip could not be fetched: HTTP Error 404"),
        ("sc1-map.zip", b"<html>", "not a zip file"),
        ("sc1-map.zip", {"readme.txt": b""}, "holds no .map file"),
        ("sc1-map.zip", {"a.map": MAP, "b.map": MAP[:-20]}, "b.map or its problems are damaged"),
        ("sc1-scen.zip", {"a.map.scen": PROBLEMS}, "no problems for b.map"),
    ],
)
def test_a_set_comes_whole_or_not_at_all(site, tmp_path, name, members, message):
    archive = tmp_path / "site" / "sc1" / name
    archive.unlink()
    if isinstance(members, dict):
        publish(tmp_path / "site", name, members)
    elif members:
        archive.write_bytes(members)
    with pytest.raises(SetupError, match=message):
        movingai.fetch(tmp_path / "maps", site)
    assert sorted(path.name for path in (tmp_path / "maps").iterdir()) == ["bg512", "dao"]
