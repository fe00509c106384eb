"""Input past a limit is refused before anything is allocated for it."""

import base64
import json
import sys
import zlib
from pathlib import Path

import pytest

from support import SAMPLES
from support.programs import run
from wits.shipping.godot.demo import last_json_line

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")

#: Opens each file with 48 MB to spare, far less than any of them asks for.
CAPPED = """
import json, resource, sys
from pathlib import Path
from wits.battles import Scenario
from wits.errors import InputError
from wits.maps.importers import import_map
from wits.models import Model

in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (48 << 20),) * 2)
said = {}
for path in map(Path, sys.argv[1:]):
    try:
        {".wbattle": Scenario.load, ".onnx": Model.load}.get(path.suffix, import_map)(path)
    except (InputError, MemoryError) as error:
        said[path.name] = repr(error)
print(json.dumps(said))
"""

CELLAR = json.loads((SAMPLES / "version1.wbattle").read_text())


def cellar(**fields):
    return json.dumps(CELLAR | fields).encode()


def copies(listed, count):
    return [*listed, *(listed[0] | {"id": f"copy{n}"} for n in range(count - len(listed)))]


def tiled(side, data):
    layer = f'<layer name="walls" width="{side}" height="{side}">'
    layer += f'<data encoding="base64" compression="zlib">{base64.b64encode(data).decode()}</data>'
    head = f'<map orientation="orthogonal" width="{side}" height="{side}"'
    return f'{head} tilewidth="8" tileheight="8">{layer}</layer></map>'.encode()


def png(side):
    def chunk(body):
        return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)

    header = b"IHDR" + 2 * side.to_bytes(4) + bytes([8, 6, 0, 0, 0])
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT") + chunk(b"IEND")


def deep_formula():
    effect = {"type": "damage", "amount": "(" * 100_000 + "1" + ")" * 100_000}
    return cellar(skills=[CELLAR["skills"][0] | {"effects": [effect]}, *CELLAR["skills"][1:]])


#: By a file's name: its content, its size if it is all zeros, or where it links to; and what its
#: message must say.
CASES = {
    "wide.wmap": (b"wmap 1\nsize 8193 8192\nterrain . open 1 grass\nrows\n", "limit of 8192"),
    "vast.map": (b"type octile\nheight 900000\nwidth 900000\nmap\n", "limit of 8192"),
    "wide.png": (png(8193), "limit of 8192"),
    "wide.tmx": (tiled(8193, zlib.compress(b"")), "limit of 8192"),
    "packed.tmx": (lambda: tiled(4, zlib.compress(bytes(96 << 20), 1)), "declare"),
    "long.wmap": (129 << 20, "limit of 128 MB"),
    "long.wbattle": ((16 << 20) + 1, "limit of 16 MB"),
    "endless.wbattle": (Path("/dev/zero"), "limit of 16 MB"),
    "units.wbattle": (cellar(units=copies(CELLAR["units"], 65)), "limit of 64"),
    "army.wbattle": (
        cellar(teams=[{"members": [{"unit": "rat", "count": 33}]}] * 2),
        "limit of 64",
    ),
    "skills.wbattle": (cellar(skills=copies(CELLAR["skills"], 4097)), "limit of 4096"),
    "formula.wbattle": (deep_formula, "limit of 64"),
    "long.onnx": ((512 << 20) + 1, "limit of 512 MB"),
}


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (content, _) in CASES.items():
        if isinstance(content, Path):
            (folder / name).symlink_to(content)
            continue
        with (folder / name).open("wb") as file:
            if isinstance(content, int):
                file.truncate(content)
            else:
                file.write(content() if callable(content) else content)
    return last_json_line(run(sys.executable, "-c", CAPPED, *folder.iterdir()))


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused_under_a_memory_cap_and_the_limit_is_named(said, name):
    assert CASES[name][1] in said[name]
