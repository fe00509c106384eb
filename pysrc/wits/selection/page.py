"""A selector's training report as a page."""

from itertools import pairwise
from xml.etree.ElementTree import Element

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from wits.io.pages import render, section, table, tag
from wits.io.pages.plots import plot
from wits.io.table import Table
from wits.selection.report import SelectorReport
from wits.selection.standings import Standings
from wits.selection.tables import TITLES, standings_tables

_BUDGET_BANDS = 6


def render_page(name: str, report: SelectorReport) -> bytes:
    standings, mix = report.standings, report.settings.mix
    means, gaps, members = standings_tables(standings, report.static_member)
    method = (
        f"Trained on {report.training_trips:,} trips across {report.training_maps:,} maps, and "
        f"tested on {len(standings.trips):,} across {report.held_out_maps:,} more. Agents had "
        f"{mix.budgets[0]} to {mix.budgets[1]} work units a move, and {mix.fog_share:.0%} were in "
        "fog. Every figure is suboptimality on the held-out maps: a walk's cost, waits included, "
        "over the shortest path's."
    )
    figures = {
        TITLES["static"]: report.static,
        "default, with no model": report.default,
        "The selector's network": report.network,
        TITLES["oracle"]: report.oracle,
    }
    cards = (
        tag("div.card", tag("strong", f"{value:.3f}"), tag("span.aside", title))
        for title, value in figures.items()
    )
    conditions = standings.conditions()
    return render(
        f"Selector {name}",
        tag("p.aside", method),
        tag("p.note.good" if report.is_worth_it else "p.note", report.verdict),
        tag("div.cards", *cards),
        _table_section(means),
        section(
            "By budget",
            "Lower is better, and 1 is the shortest path with no wait.",
            plot("Suboptimality by budget", conditions, lambda x, y: _draw_means(x, y, report)),
        ),
        _table_section(gaps),
        section(
            "What it chooses",
            "The share of the trips that the network gives to each member.",
            plot("Choices by budget", conditions, lambda x, y: _draw_choices(x, y, standings)),
            table(*members.cells()),
        ),
        section(
            "Learning",
            "If the held-out curve rises while the other falls, train on more maps.",
            plot("Suboptimality by step", {"": report}, _draw_curves),
        ),
    )


def _table_section(figures: Table) -> Element:
    return section(figures.title, figures.note, table(*figures.cells()))


def _bands(standings: Standings, trips: NDArray[np.bool_]) -> dict[str, NDArray[np.bool_]]:
    """Some of the trips, by their budgets."""
    budgets = standings.trips["work_per_move"]
    ends = np.geomspace(budgets.min(), budgets.max() + 1.0, _BUDGET_BANDS + 1)
    bands = {
        f"{low}+": trips & (low <= budgets) & (budgets < high)
        for low, high in pairwise(np.unique(np.rint(ends).astype(int)))
    }
    return {name: band for name, band in bands.items() if band.any()}


def _draw_means(axes: Axes, trips: NDArray[np.bool_], report: SelectorReport) -> None:
    standings = report.standings
    players = {"selected": standings.selected} | standings.baselines(report.static_member)
    bands = _bands(standings, trips)
    for name, scores in (players | {"oracle": standings.oracle}).items():
        style = {"selected": "o-", "oracle": ".:"}.get(name, ".-")
        means = [scores[band].mean() for band in bands.values()]
        axes.plot(list(bands), means, style, label=TITLES[name], zorder=3 + (name == "selected"))
    axes.set_xlabel("Work units a move")


def _draw_choices(axes: Axes, trips: NDArray[np.bool_], standings: Standings) -> None:
    bands = _bands(standings, trips)
    below = np.zeros(len(bands))
    for index, name in enumerate(standings.portfolio):
        shares = [100 * np.mean(standings.choices[band] == index) for band in bands.values()]
        axes.bar(list(bands), shares, bottom=below, label=name)
        below += shares
    axes.yaxis.set_major_formatter("{x:.0f}%")
    axes.set_xlabel("Work units a move")


def _draw_curves(axes: Axes, report: SelectorReport) -> None:
    for name, points in report.curves.items():
        axes.plot(*zip(*points, strict=True), label=name)
    axes.set_xlabel("Step")
