"""Finding Godot. The official download is tested against a server on this machine."""

import hashlib
import io
import zipfile

import pytest

from support.server import serving
from wits.errors import SetupError
from wits.host import system
from wits.shipping.godot import debian, official
from wits.shipping.godot.engine import Engine, find_engine

pytestmark = pytest.mark.skipif(system.PLATFORM != "linux", reason="uses shell scripts as programs")

STEM = f"Godot_v{official.VERSION}-stable"
EDITOR = f"{STEM}_linux.{system.ARCHITECTURE}"
TEMPLATE = f"linux_release.{system.ARCHITECTURE}"


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def release(engine, tmp_path, monkeypatch):
    """No Godot, no Debian, and a release whose editor starts the real engine."""
    folder = tmp_path / "site" / f"{official.VERSION}-stable"
    folder.mkdir(parents=True)
    files = {
        f"{EDITOR}.zip": zipped({EDITOR: f'#!/bin/sh\nexec "{engine.path}" "$@"\n'}),
        f"Godot_v{engine.version}-stable_export_templates.tpz": zipped(
            {f"templates/{TEMPLATE}": "ours", "templates/android.apk": "not ours"}
        ),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    sums = (f"{hashlib.sha512(content).hexdigest()}  {name}\n" for name, content in files.items())
    (folder / "SHA512-SUMS.txt").write_text("".join(sums))
    if engine.version != official.VERSION:
        folder.with_name(f"{engine.version}-stable").symlink_to(folder)

    with serving(folder.parent, monkeypatch) as address:
        monkeypatch.setenv("WITS_GODOT_RELEASES", address)
        monkeypatch.delenv("GODOT", raising=False)
        for name, place in ("PATH", "bin"), ("XDG_CACHE_HOME", "cache"), ("XDG_DATA_HOME", "data"):
            monkeypatch.setenv(name, str(tmp_path / place))
        monkeypatch.setattr(system, "is_debian", lambda: False)
        yield folder


def test_the_official_build_is_downloaded_once(release, engine):
    found = find_engine()
    assert (found.path.name, found.version) == (EDITOR, engine.version)
    template = found.release_template()
    assert (template.path.read_text(), template.is_local) == ("ours", False)
    assert [path.name for path in template.path.parent.iterdir()] == [TEMPLATE]
    for file in release.iterdir():
        file.unlink()
    assert (find_engine(), found.release_template()) == (found, template)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (f"{EDITOR}.zip", zipped({EDITOR: "altered"}), "does not match its checksum"),
        ("SHA512-SUMS.txt", b"<html>", "has no checksum for"),
        (f"{EDITOR}.zip", None, r"404.*set \$GODOT"),
    ],
    ids=["altered", "no checksum", "missing"],
)
def test_a_bad_download_leaves_nothing_behind(release, name, content, message):
    (release / name).unlink()
    if content:
        (release / name).write_bytes(content)
    with pytest.raises(SetupError, match=message):
        find_engine()
    assert not list(system.cache_folder().iterdir())


def test_the_order_of_the_search(release, engine, tmp_path, monkeypatch):
    real = f'exec "{engine.path}" "$@"'
    unpacked = program(tmp_path / "debian/godot", real)
    monkeypatch.setattr(system, "is_debian", lambda: True)
    monkeypatch.setattr(debian, "fetch_editor", lambda: unpacked)
    program(tmp_path / "bin/godot", "echo 3.5.2.stable.official")
    assert find_engine().path == unpacked
    assert program(tmp_path / "bin/godot4", real) == find_engine().path
    monkeypatch.setenv("GODOT", str(engine.path))
    assert find_engine() == engine
    monkeypatch.setenv("GODOT", str(tmp_path / "bin/godot"))
    with pytest.raises(SetupError, match=r"\$GODOT: .* is Godot 3.5.2, but Wits needs 4.6"):
        find_engine()


def test_an_installed_official_template_is_preferred_to_debians(release, tmp_path):
    engine = Engine(program(tmp_path / "debian/godot", ""), "4.6")
    program(tmp_path / "debian/godot-template-debug", "")
    assert engine.release_template().is_local
    installed = program(tmp_path / "data/godot/export_templates/4.6.stable" / TEMPLATE, "")
    assert engine.release_template().path == installed


def test_a_missing_package_is_installed_by_root_and_named_for_others(tmp_path, monkeypatch):
    program(tmp_path / "apt-get", f'echo "$@" >> "{tmp_path}/calls"')
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setattr(system, "is_root", lambda: False)
    with pytest.raises(SetupError, match=r"run: sudo apt-get install -y gcc patchelf$"):
        system.install_packages(["gcc", "patchelf"], "Building")
    assert not (tmp_path / "calls").exists()
    monkeypatch.setattr(system, "is_root", lambda: True)
    system.install_packages(["gcc", "patchelf"], "Building")
    calls = (tmp_path / "calls").read_text().splitlines()
    assert calls == ["update", "install -y --no-install-recommends gcc patchelf"]
