"""CSV as spreadsheets save it and people type it: its text, its lines and its numbers."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wits.errors import InputError
from wits.io.files import decode_text

SEPARATORS = ",;\t|"
#: The name of a row that sums up those above it.
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|mean):?", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def decode_sheet(content: bytes, note: Callable[[str], object]) -> str:
    try:
        text = decode_text(content)
    except InputError:
        note("Not UTF-8, so read as Western European text; check the names")
        text = content.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError("this is not a text file; save the sheet as CSV")
    if not text.strip():
        raise InputError("the file is empty")
    return text


def split_lines(text: str, separator: str) -> Iterator[Line]:
    # A blank after a closing quote is harmless, but a strict reader would refuse it.
    text = re.sub(rf'" +(?={re.escape(separator)}|\r|$)', '"', text, flags=re.MULTILINE)
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield Line(start, [cell.strip() for cell in cells])
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {start}: a quote is out of place or not closed ({error})") from None


def find_decimal_mark(lines: list[Line], separator: str) -> str:
    for cell in (cell for line in lines for cell in line.cells):
        if sure := re.fullmatch(r"-?(?:0([.,])\d+|\d+([.,])(?:\d{1,2}|\d{4,}))\s*%?", cell):
            return sure[1] or sure[2]
    return "," if separator == ";" else "."


def is_remark(line: Line) -> bool:
    first = line.filled[0]
    return first.startswith(("# ", "//", "sep=")) or not "".join(line.filled).strip("-=\x1a")


def plain_text(text: str) -> str:
    """Without full-width digits, typographic signs or the marks that keep a cell from a sum."""
    text = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").replace("×", "*")
    return text.lstrip("'=").strip('"')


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
