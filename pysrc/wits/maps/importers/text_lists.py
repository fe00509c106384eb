"""Finding the rows of a grid in a list that was pasted from code, in any language."""

import re

from wits.io.spreadsheets import Line

_COMMENT = r"(?://|\#|--)[^\n]*"
#: The start of a list of lists or of strings. Code may stand before it.
_NESTED = re.compile(rf"[\[{{(]\s*(?:{_COMMENT}\n\s*)*[\[{{(\"']")
#: A comment after the list has a word, or it may be a row of walls.
_ENDING = re.compile(rf"[\]}})][\s;,]*(?:(?=.*\w){_COMMENT}(?:\n\s*|\Z))*\Z")
_ROW = re.compile(
    _COMMENT
    + r"""
    | "(?P<double>[^"\n]*)" | '(?P<single>[^'\n]*)'
    | [\[{(](?P<list>(?:"[^"\n]*"|'[^'\n]*'|[^\[\]{}()"'])*)[\]})]""",
    re.VERBOSE,
)
_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|([^\s,]+)""")
_STRING_OR_BLOCK_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|/\*.*?(?:\*/|\Z)""", re.DOTALL)
_TRUTHS = {"true": "1", "false": "0"}


def rows_in_code(text: str) -> list[Line]:
    """The rows of a nested list, or none if the text is no such thing."""
    text = _STRING_OR_BLOCK_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    if rows := _rows_without_outer_brackets(text):
        return rows
    outer = _NESTED.search(text)
    if not outer or not _ENDING.search(text) or not re.search(r"[,\s]", text.strip()):
        return []
    start = outer.start() + 1
    while _NESTED.match(text, start) and text[start - 1] == "(":  # As in array([[0, 1]]).
        start += 1
    return _rows_from(start, text)


def _rows_without_outer_brackets(text: str) -> list[Line]:
    """Lists, or one string on each line. Several strings on a line are the cells of a CSV file."""
    if not text.lstrip().startswith(tuple("[{(\"'")) or _ROW.sub("", text).strip(" \t\n,;"):
        return []
    rows = _rows_from(0, text)
    is_csv = text.lstrip()[0] in "\"'" and len({row.number for row in rows}) < len(rows)
    return rows if len(rows) > 1 and len(rows[0].cells) > 1 and not is_csv else []


def _rows_from(start: int, text: str) -> list[Line]:
    rows, line, counted = [], 1, 0
    for found in _ROW.finditer(text, start):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if found["list"] is not None:
            items = map("".join, _ITEM.findall(found["list"]))
            rows.append(Line(line, [_TRUTHS.get(item.casefold(), item) for item in items] or [""]))
        elif symbols := found["double"] or found["single"]:
            rows.append(Line(line, list(symbols)))
    return rows
