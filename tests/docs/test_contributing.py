"""The importer that CONTRIBUTING.md walks through."""

import re

import pytest

from wits.errors import InputError
from wits.host import bundle
from wits.maps import Marker, importers


def test_the_sample_importer_reads_a_level(tmp_path, monkeypatch):
    page = (bundle.ROOT / "CONTRIBUTING.md").read_text("utf-8")
    [code], sample = re.findall(r"```python\n(.*?)```", page, re.DOTALL), {}
    exec(code, sample)
    monkeypatch.setitem(importers._IMPORTERS, ".sok", sample["import_sokoban"])
    file = tmp_path / "level.sok"
    file.write_text("####\n@$.\n")
    level = importers.import_map(file).map
    assert level.to_grid().solid().tolist() == [[True] * 4, [False] * 4]
    assert Marker("crate", (1, 1)) in level.markers
    file.write_text("#\n?\n")
    with pytest.raises(InputError, match=r"level\.sok: line 2"):
        importers.import_map(file)
