"""Plots for a page, in colours that suit both its light and its dark form."""

import io
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wits.io.pages import data_address, tag

Panel = TypeVar("Panel")

_INK = "#7d89a6"
_COLOURS = ["#3f8ee0", "#ee8a4a", "#9b7bd4", "#4db380", "#8a94ab", "#e0608e", "#d4b23c", "#3cb8c4"]
_STYLE: dict[Any, Any] = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "axes.spines.left"), False),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), f"{_INK}40"),
    "axes.prop_cycle": f"cycler(color={_COLOURS})",
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "font.size": 9,
    "legend.frameon": False,
    "svg.hashsalt": "wits",  # Its ids would else differ from run to run.
    "ytick.left": False,
}


def plot(
    description: str, panels: Mapping[str, Panel], draw: Callable[[Axes, Panel], None]
) -> Element:
    """Draws titled panels side by side, over the legend of the first."""
    picture = io.BytesIO()
    with rc_context(_STYLE):
        figure = Figure((9.6, 3.4), layout="constrained")
        row = figure.subplots(1, len(panels), squeeze=False)[0]
        for axes, (title, panel) in zip(row, panels.items(), strict=True):
            axes.set_title(title)
            draw(axes, panel)
        lines, labels = row[0].get_legend_handles_labels()
        columns = 5 if max(map(len, labels)) < 25 else 3
        figure.legend(lines, labels, loc="outside lower center", ncols=columns)
        figure.savefig(picture, format="svg", transparent=True, metadata={"Date": None})
    source = data_address("image/svg+xml", picture.getvalue())
    return tag("img.plot", src=source, alt=description)
