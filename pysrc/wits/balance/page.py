"""A balance report as one HTML file, with no scripts and nothing to fetch.

It is built as a tree of elements, so a name can only ever become text.
"""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from wits.balance.analysis import MOSTLY, RARELY, Balance, Record, Verdict
from wits.balance.ground import Ground
from wits.balance.study import Study
from wits.logs.games import wilson_interval
from wits.maps import Cell

_MOST_BARS = 30
_MOST_MATCHUPS = 50
_MOST_UNITS_IN_GRID = 24
#: A cell of the grid with fewer battles is left blank.
_LEAST_BATTLES = 20

_Content = Element | str


def render_page(study: Study) -> bytes:
    balance = study.balance
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", f"Balance of {study.title}"),
        _tag("style", files(__package__).joinpath("page.css").read_text(encoding="utf-8")),
    )
    body = _tag(
        "body",
        _tag("h1", f"Balance of {study.title}"),
        _tag("p.aside", study.method),
        *(_tag("p.note", f"Note: {note}.") for note in study.notes),
        _summary(study),
        _matchups(balance),
        _lengths(balance),
        *map(_ground, study.grounds),
        *([_units(study)] if balance.units else []),
        *([_skills(study)] if balance.skills else []),
    )
    page = "<!DOCTYPE html>\n" + tostring(_tag("html", head, body, lang="en"), "unicode", "html")
    return page.encode("utf-8", "replace")


def _tag(selector: str, /, *content: _Content, **attributes: str) -> Element:
    """Takes a name with its classes, such as "td.figure"."""
    name, *classes = selector.split(".")
    element = Element(name, attributes | ({"class": " ".join(classes)} if classes else {}))
    for part in content:
        if isinstance(part, Element):
            element.append(part)
        elif len(element):
            element[-1].tail = part
        else:
            element.text = part
    return element


def _section(title: str, explanation: str, *content: Element) -> Element:
    return _tag("section", _tag("h2", title), _tag("p.aside", explanation), *content)


def _table(titles: Sequence[str], rows: Iterable[Sequence[_Content]], words: int = 1) -> Element:
    """The first `words` columns are text, and the others figures."""

    def row(name: str, cells: Sequence[_Content]) -> Element:
        kinds = [name] * words + [f"{name}.figure"] * (len(cells) - words)
        return _tag("tr", *map(_tag, kinds, cells))

    body = _tag("tbody", *(row("td", cells) for cells in rows))
    return _tag("div.scrolls", _tag("table", _tag("thead", row("th", titles)), body))


def _bar(*shares: tuple[str, float]) -> Element:
    parts = (_tag(f"span.{kind}", style=f"width:{share:.2%}") for kind, share in shares)
    return _tag("div.bar", *parts)


def _summary(study: Study) -> Element:
    balance, overall = study.balance, study.balance.overall

    def figure(value: str, label: str) -> Element:
        return _tag("div.card", _tag("strong", value), _tag("span.aside", label))

    def skills(verdict: Verdict, label: str) -> Element:
        names = [study.skill_names.get(each, each) for each in balance.skills_judged(verdict)]
        chips: list[_Content] = [_tag(f"span.chip.{verdict.name.lower()}", name) for name in names]
        return _tag("div.card.wide", _tag("span.aside", label), _tag("div", *(chips or ["None"])))

    return _tag(
        "div.cards",
        figure(f"{overall.battles:,}", "battles"),
        figure(f"{overall.win_rate:.1%}", "won by the first team"),
        figure(f"{overall.draws / overall.battles:.1%}", "drawn"),
        figure(f"{overall.length / overall.battles:.1f}", f"{balance.length_unit} on average"),
        skills(Verdict.DOMINATES, "Skills that dominate"),
        skills(Verdict.NEVER_WORTH_USING, "Skills never worth using"),
    )


_RECORD_TITLES = "", "Wins", "95% interval", "Draws", "Battles"


def _record_cells(record: Record) -> list[_Content]:
    low, high = wilson_interval(record.wins, record.battles)
    draws = record.draws / record.battles
    return [
        _bar(("wins", record.win_rate), ("draws", draws), ("losses", 1 - record.win_rate - draws)),
        f"{record.win_rate:.1%}",
        f"{low:.0%} to {high:.0%}",
        f"{draws:.1%}",
        f"{record.battles:,}",
    ]


def _matchups(balance: Balance) -> Element:
    listed = sorted(balance.matchups.items(), key=lambda item: -item[1].battles)
    rows = (
        [*names, *_record_cells(record), f"{record.length / record.battles:.1f}"]
        for names, record in listed[:_MOST_MATCHUPS]
    )
    explanation = "Each bar shows the team's wins, draws and losses."
    if len(listed) > _MOST_MATCHUPS:
        explanation += f" These are the commonest {_MOST_MATCHUPS} of {len(listed)}."
    titles = ["Team", "Opponent", *_RECORD_TITLES, balance.length_unit.capitalize()]
    return _section("Match-ups", explanation, _table(titles, rows, words=3))


def _lengths(balance: Balance) -> Element:
    shortest, longest = min(balance.lengths), max(balance.lengths)
    width = (longest - shortest) // _MOST_BARS + 1
    bins: Counter[int] = Counter()
    for length, count in balance.lengths.items():
        bins[length - (length - shortest) % width] += count
    bars = (
        _tag(
            "div",
            _tag("span.aside", f"{bins[start] / balance.overall.battles:.0%}"),
            _tag("div.wins", style=f"height:{120 * bins[start] / max(bins.values()):.1f}px"),
            _tag("span", str(start)),
            title=f"{bins[start]:,} battles",
        )
        for start in range(shortest, longest + 1, width)
    )
    steps = f", in steps of {width}" if width > 1 else ""
    explanation = f"The share of battles by their number of {balance.length_unit}{steps}."
    return _section("Battle length", explanation, _tag("div.histogram", *bars))


def _ground(ground: Ground) -> Element:
    def figure(title: str, counts: Counter[Cell]) -> Element:
        source = "data:image/png;base64," + b64encode(ground.picture(counts)).decode()
        most = "".join(f" The most, {n:,}, are at {cell}." for cell, n in counts.most_common(1))
        caption = _tag("figcaption.aside", f"{counts.total():,} {title}.{most}")
        return _tag("figure", _tag("img", src=source, alt=f"A map of {title}"), caption)

    figures = figure("attacks", ground.attacks), figure("falls", ground.falls)
    explanation = (
        f"On the map of {ground.name}, redder for more: the cells from which skills were used on "
        "enemies, and those where the fallen lay at the end. Walls are dark."
    )
    return _section("Where units fight and fall", explanation, _tag("div.maps", *figures))


def _units(study: Study) -> Element:
    records = study.balance.units
    ranked = sorted(records, key=lambda unit: -records[unit].score)
    names = {unit: study.unit_names.get(unit, unit) for unit in ranked}
    rows = ([names[unit], *_record_cells(records[unit])] for unit in ranked)
    content = [_table(["Unit", *_RECORD_TITLES], rows, words=2)]
    if study.balance.unit_matchups and len(ranked) <= _MOST_UNITS_IN_GRID:
        explanation = (
            "The row's win rate where the opponent has more of the column, with a draw as half a "
            f"win. A cell of fewer than {_LEAST_BATTLES} battles is blank."
        )
        grid = _grid(study.balance, names)
        content += [_tag("h3", "Unit against unit"), _tag("p.aside", explanation), grid]
    return _section(
        "Units", "How a team does when it has more of a unit than its opponent.", *content
    )


def _grid(balance: Balance, names: dict[str, str]) -> Element:
    def cell(record: Record | None) -> Element:
        if not record or record.battles < _LEAST_BATTLES:
            return _tag("td")
        color = "var(--wins)" if record.score > 0.5 else "var(--losses)"
        strength = min(abs(record.score - 0.5) * 2, 0.7)
        style = f"background:color-mix(in srgb, {color} {strength:.0%}, transparent)"
        return _tag("td", f"{record.score:.0%}", style=style, title=f"{record.battles:,} battles")

    rows = [_tag("tr", _tag("td"), *(_tag("th", name, title=name) for name in names.values()))]
    for ours, name in names.items():
        cells = (cell(balance.unit_matchups.get((ours, theirs))) for theirs in names)
        rows.append(_tag("tr", _tag("th", name, scope="row", title=name), *cells))
    return _tag("div.scrolls", _tag("table.grid", *rows))


def _skills(study: Study) -> Element:
    turns = max(sum(skill.used for skill in study.balance.skills), 1)
    rows: Iterable[list[_Content]] = (
        [
            study.skill_names.get(skill.id, skill.id),
            _tag(f"span.chip.{skill.verdict.name.lower()}", skill.verdict.value),
            _bar(("wins", skill.rate)),
            f"{skill.rate:.1%}",
            f"{skill.offered:,}",
            f"{skill.used / turns:.1%}",
        ]
        for skill in study.balance.skills
    )
    explanation = (
        "How often a skill is taken when it is one of several on offer. It dominates above "
        f"{MOSTLY:.0%}, and is never worth using below {RARELY:.0%}, as these players judge."
    )
    titles = ["Skill", "", "", "Taken", "Turns on offer", "Share of all turns"]
    return _section("Skills", explanation, _table(titles, rows, words=3))
