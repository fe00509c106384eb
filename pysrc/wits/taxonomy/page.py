"""A taxonomy as a page: both trees around a heat map. It is drawn as SVG, so names are text."""

import io
from collections.abc import Sequence
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from wits.errors import listed
from wits.io.pages import data_address, render, section, table, tag
from wits.numerics.tree import Tree
from wits.taxonomy.stability import Instability
from wits.taxonomy.taxonomy import Taxonomy

#: In pixels: a row's height, the heat map's usual width, a tree's depth, and a letter's width.
_ROW, _WIDTH, _ROW_TREE, _COLUMN_TREE, _LETTER = 14, 560, 190, 110, 6.2
_LONGEST_NAME = 32
_WORST, _MIDDLE, _BEST = (238, 138, 74), (244, 244, 246), (40, 110, 200)


def render_page(
    title: str, taxonomy: Taxonomy, count: int, notes: Sequence[str], shift: Instability | None
) -> bytes:
    """`count` is the number of branches to list."""
    results = taxonomy.results
    method = (
        f"{len(results.rows):,} rows and {len(results.columns):,} columns, clustered by the method "
        f"{taxonomy.method}, with the scale {taxonomy.scale}."
    )
    if shift:
        method += f" The rows' tree has an instability of {shift.clade_sizes:.3f}, where 0 is none."
    branches = [
        (str(number), each.typical, each.best, listed(each.rows), str(len(each.rows)))
        for number, each in enumerate(taxonomy.branches(count), 1)
    ]
    return render(
        f"Taxonomy of {title}",
        tag("p.aside", method),
        *(tag("p.note", f"{note}.") for note in notes),
        section(
            "Branches",
            "The typical rows make a small test set that spans them all.",
            table(["", "Typical row", "Best column", "Rows", "Count"], branches, words=4),
        ),
        section(
            "Trees",
            "Blue is better and orange is worse. A gap has no result. Lines part the branches.",
            tag("div.scrolls", _figure(taxonomy, count)),
        ),
    )


def _figure(taxonomy: Taxonomy, count: int) -> Element:
    results, rows, columns = taxonomy.results, taxonomy.row_tree, taxonomy.column_tree
    step = float(np.clip(_WIDTH / len(columns), _ROW, 60))
    width, height = step * len(columns), _ROW * len(rows)
    right, below = (_room(names) for names in (results.rows, results.columns))
    ends = np.cumsum([len(leaves) for leaves in rows.branches(count)])
    marks = " ".join(f"M0 {_ROW * end}h{width + right:.0f}" for end in ends[:-1])
    row_names = _names(results.rows, rows, _ROW, f"translate({width + 5:.0f})")
    column_names = _names(results.columns, columns, step, "rotate(-90) translate(5)")
    inner = tag(
        "g",
        _heat_map(taxonomy, width, height),
        tag("path.tree", d=_lines(rows, _ROW, _ROW_TREE), transform="translate(-3) scale(-1 1)"),
        tag(
            "path.tree",
            d=_lines(columns, step, _COLUMN_TREE),
            transform=f"rotate(-90) translate({below:.0f})",
        ),
        tag("path.parting", d=marks),
        row_names,
        column_names,
        transform=f"translate({_ROW_TREE + 4} {_COLUMN_TREE + below + 1:.0f})",
    )
    size = _ROW_TREE + 4 + width + right, _COLUMN_TREE + below + 2 + height
    return tag("svg.trees", inner, width=f"{size[0]:.0f}", height=f"{size[1]:.0f}", role="img")


def _room(names: Sequence[str]) -> float:
    return 10 + _LETTER * min(max(map(len, names)), _LONGEST_NAME)


def _names(names: Sequence[str], tree: Tree, step: float, transform: str) -> Element:
    def label(place: int, name: str) -> Element:
        short = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
        return tag("text", short, tag("title", name), y=f"{(place + 0.5) * step:.1f}")

    labels = (label(place, names[leaf]) for place, leaf in enumerate(tree.order()))
    return tag("g", *labels, transform=transform)


def _lines(tree: Tree, step: float, depth: int) -> str:
    """A path with the leaves along the y axis, and the root to their right."""
    heights = tree.heights * depth / (tree.heights.max() or 1)
    places = list((tree.order().argsort() + 0.5) * step)
    parts = []
    for node, (a, b) in enumerate(tree.joins, len(tree)):
        places.append((places[a] + places[b]) / 2)
        across = f"H{heights[node]:.1f}V{places[b]:.1f}"
        parts.append(f"M{heights[a]:.1f} {places[a]:.1f}{across}H{heights[b]:.1f}")
    return "".join(parts)


def _heat_map(taxonomy: Taxonomy, width: float, height: float) -> Element:
    """One pixel for each cell. A few extreme results do not pale the rest."""
    order = np.ix_(taxonomy.row_tree.order(), taxonomy.column_tree.order())
    points = taxonomy.points[order]
    low, high = np.quantile(points, [0.02, 0.98])
    shares = (points - low) / (high - low) if high > low else 0.5 + np.sign(points - low)
    colours = [
        np.interp(shares, (0, 0.5, 1), each) for each in zip(_WORST, _MIDDLE, _BEST, strict=True)
    ]
    opacity = 255 * ~np.isnan(taxonomy.results.values[order])
    picture = io.BytesIO()
    Image.fromarray(np.dstack([*colours, opacity]).astype(np.uint8)).save(picture, "PNG")
    source = data_address("image/png", picture.getvalue())
    size = {"width": f"{width:.1f}", "height": str(height)}
    return tag("image", href=source, preserveAspectRatio="none", **size)
