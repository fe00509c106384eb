import pytest

from wits.maps.importers import Choices, import_map


@pytest.fixture
def imported(tmp_path):
    """Writes a file and imports it."""

    def write_and_import(name, content, **choices):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_map(tmp_path / name, Choices(**choices))

    return write_and_import
