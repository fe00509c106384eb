"""The one reader of tables: CSV as spreadsheets save it and people type it.

It finds the cells and reads the numbers. What the rows and columns mean is for each subject to say.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from wits.errors import InputError
from wits.io.files import decode_text

#: The name of a row that sums up those above it.
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|mean):?", re.IGNORECASE)

#: The first wins a tie. The comma comes last, since it may be a decimal one.
_SEPARATORS = "\t;|,"
#: Excel's way to name the separator, on the first line.
_SEPARATOR_HINT = re.compile(r'\A"?sep=(.)\W*?$', re.IGNORECASE | re.MULTILINE)
_PLAIN_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}×", "---*")
_SAMPLED_LINES = 50
_SAMPLED_CHARACTERS = 1 << 18


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    #: Those that hold something, but for comments and rules drawn with dashes.
    lines: list[Line]
    decimal_mark: str


def read_sheet(content: bytes, note: Callable[[str], object] = str) -> Sheet:
    """`note` is told of any guess that the user should check."""
    text = read_text(content, note)
    separator = find_separator(text)
    lines = [line for line in split_lines(text, separator) if line.filled and not _is_comment(line)]
    if not lines:
        raise InputError("the file is empty")
    return Sheet(lines, _find_decimal_mark(lines, separator))


def read_text(content: bytes, note: Callable[[str], object]) -> str:
    """With one kind of line end, and without editors' invisible marks or a code fence."""
    text = re.sub(r"\r+\n|\r", "\n", decode_text(content, note))
    if "\0" in text:
        raise InputError("this is not a text file; save the sheet as CSV")
    return unicodedata.normalize("NFC", re.sub(r"(?m)[\ufeff\u200b\x1a]|^```\w*$", "", text))


def find_separator(text: str) -> str:
    hint = _SEPARATOR_HINT.match(text)
    if hint and hint[1] != '"':
        return hint[1]
    return max(_SEPARATORS, key=lambda each: _rate_separator(text[:_SAMPLED_CHARACTERS], each))


def split_lines(text: str, separator: str) -> Iterator[Line]:
    """Every line, blank ones too. A cell in quotes may span several."""
    text = _SEPARATOR_HINT.sub("", text)
    # A blank after a closing quote is harmless, but a strict reader would refuse it.
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield Line(start, [cell.strip() for cell in cells])
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {start}: a quote is out of place or not closed ({error})") from None


def _rate_separator(text: str, separator: str) -> int:
    """A line that it parts scores a point, another if it is as wide as the line above, and a third
    if no other separator is left inside its words."""
    other_separator = re.compile(f"[{_SEPARATORS.replace(separator, '')}]")
    points, width_above = 0, 0
    with suppress(InputError):
        lines = (line.cells for line in split_lines(text, separator) if line.filled)
        for cells in islice(lines, _SAMPLED_LINES):
            if len(cells) > 1:
                suspects = (x for x in cells if len(x) > 1 and other_separator.search(x))
                is_clean = all(parse_number(cell, ",") is not None for cell in suspects)
                points += 1 + (len(cells) == width_above) + is_clean
            width_above = len(cells)
    return points


def _find_decimal_mark(lines: list[Line], separator: str) -> str:
    for cell in (cell for line in lines for cell in line.cells):
        if sure := re.fullmatch(r"-?(?:0([.,])\d+|\d+([.,])(?:\d{1,2}|\d{4,}))\s*%?", cell):
            return sure[1] or sure[2]
    return "," if separator == ";" else "."


def _is_comment(line: Line) -> bool:
    return line.filled[0].startswith(("# ", "//")) or not "".join(line.filled).strip("-=:")


def plain_text(text: str) -> str:
    """Without full-width digits, typographic signs or the marks that keep a cell from a sum."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS).lstrip("'=").strip('"')


def parse_number(text: str, decimal_mark: str) -> float | None:
    """The file's decimal mark settles whether "1,200" is a thousand and more. "50%" is 0.5."""
    text = re.sub("[ '\N{RIGHT SINGLE QUOTATION MARK}]", "", plain_text(text))
    divisor, text = 100 if text.endswith("%") else 1, text.removesuffix("%")
    grouping = "." if decimal_mark == "," else ","
    if "." in text and "," in text:
        grouping = min(".,", key=text.index)
    if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}([{grouping}]\d{{3}})+([^{grouping}]\d+)?", text):
        text = text.replace(grouping, "")
    if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?", text):
        return None
    return float(text.replace(",", ".")) / divisor
