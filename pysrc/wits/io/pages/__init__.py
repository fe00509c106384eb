"""A report as one HTML file, with no scripts and nothing to fetch.

It is built as a tree of elements, so a name can only ever become text.
"""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from wits.errors import InputError
from wits.io.files import check_writable

Content = Element | str


def check_page_path(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the report's name must end in .html")
    check_writable(path)


def is_report(path: Path) -> bool:
    """Whether Wits wrote this page, which a newer report may then replace."""
    opening = render("").partition(b"<title")[0]
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(opening) + 1).replace(b"\r", b"").startswith(opening)
    return False


def render(title: str, *content: Element) -> bytes:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", files(__package__).joinpath("page.css").read_text(encoding="utf-8")),
    )
    body = tag("body", tag("h1", title), *content)
    page = "<!DOCTYPE html>\n" + tostring(tag("html", head, body, lang="en"), "unicode", "html")
    return page.encode("utf-8", "replace")


def tag(selector: str, /, *content: Content, **attributes: str) -> Element:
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


def data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def section(title: str, explanation: str, *content: Element) -> Element:
    return tag("section", tag("h2", title), tag("p.aside", explanation), *content)


def table(titles: Sequence[str], rows: Iterable[Sequence[Content]], words: int = 1) -> Element:
    """The first `words` columns are text, and the others figures."""

    def row(name: str, cells: Sequence[Content]) -> Element:
        kinds = [name] * words + [f"{name}.figure"] * (len(cells) - words)
        return tag("tr", *map(tag, kinds, cells))

    body = tag("tbody", *(row("td", cells) for cells in rows))
    return tag("div.scrolls", tag("table", tag("thead", row("th", titles)), body))
