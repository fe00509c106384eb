"""The text of a `.wbattle` file: a line for each entry, so that a change diffs as one line."""

import json
from collections.abc import Mapping
from typing import Any


def format_scenario(data: Mapping[str, Any]) -> str:
    """The editor lays a file out in the same way, in its scenario_text.gd."""
    lines = []
    for key, value in data.items():
        text = _inline(value)
        if isinstance(value, list) and any(isinstance(entry, Mapping) for entry in value):
            text = "[\n" + ",\n".join(f"    {_inline(entry)}" for entry in value) + "\n  ]"
        lines.append(f"  {_inline(key)}: {text}")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _inline(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_inline(k)}: {_inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return json.dumps(value, ensure_ascii=False)
