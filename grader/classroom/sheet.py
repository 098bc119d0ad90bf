"""A spreadsheet saved as text, which can be changed cell by cell and is otherwise kept as it is."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from grader.intake.formats import signature
from grader.intake.text import encoding_of
from grader.model.errors import GraderError

_BYTE_ORDER_MARKS = ("\ufeff", "ï»¿")
"""The second is UTF-8's, left in a sheet that was saved again as cp1252."""
_SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d\d?)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.,%\s-]*$))")


def readings(text: str) -> dict[str, Decimal]:
    """What a number is worth under each decimal mark that fits it. `1,000` is 1 or 1000."""
    text = unicodedata.normalize("NFKC", text).strip()
    found = {}
    grouped = _GROUPED.fullmatch(text)
    for mark, other in (".,", ",."):
        bare = text.replace(grouped[1], "") if grouped and grouped[1] != mark else text
        if other not in bare and _NUMBER.fullmatch(bare):
            found[mark] = Decimal(bare.replace(",", "."))
    return found


def number(text: str) -> Decimal | None:
    """Reads a decimal point or comma, and thousands. None if that leaves two values."""
    values = set(readings(text).values())
    return values.pop() if len(values) == 1 else None


def as_text(value: str) -> str:
    """Keep a spreadsheet from running a value as a formula."""
    return f"'{value}" if _FORMULA.match(value) else value


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def id_key(student_id: str) -> str:
    """Spreadsheets drop the zeros before a number, and some add `.0` or write `1,042`."""
    key = folded(unicodedata.normalize("NFC", student_id)).removeprefix("#")
    digits = key.removesuffix(".0")
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    return (digits.lstrip("0") or "0") if digits.isdecimal() else key


@dataclass
class Row:
    line: int
    cells: list[str]
    """As they are written, with their quotes."""
    ending: str
    separator: str

    def __getitem__(self, column: int) -> str:
        """The value, without quotes and the spaces around it. A short row ends in blanks."""
        cell = self.cells[column].strip() if column < len(self.cells) else ""
        if len(cell) > 1 and cell[0] == cell[-1] == '"':
            return cell[1:-1].replace('""', '"').strip()
        return cell

    def __setitem__(self, column: int, value: str) -> None:
        self.cells += [""] * (column + 1 - len(self.cells))
        if self.cells[column].startswith('"') or re.search(f'["\r\n{self.separator}]', value):
            value = '"' + value.replace('"', '""') + '"'
        self.cells[column] = value

    def __iter__(self) -> Iterator[str]:
        return (self[column] for column in range(len(self.cells)))

    def find(self, *names: str) -> int | None:
        """The first column that has one of these names, in order of preference."""
        headings = [folded(value) for value in self]
        return next((headings.index(name) for name in names if name in headings), None)


@dataclass
class Sheet:
    path: Path
    all_rows: list[Row]
    header: Row
    byte_order_mark: str
    encoding: str

    @property
    def rows(self) -> list[Row]:
        """Those below the header that are neither blank nor the header again."""
        headings = list(self.header)
        below = (row for row in self.all_rows if row.line > self.header.line)
        return [row for row in below if any(row) and list(row) != headings]

    @property
    def decimal_mark(self) -> str:
        """The one that the sheet's own numbers use, or else the one that its separator implies."""
        return self.shown_mark or ("," if self.header.separator == ";" else ".")

    @property
    def shown_mark(self) -> str:
        """The decimal mark of most numbers that can be read in one way only, if there are any."""
        marks = [list(readings(value)) for row in self.rows for value in row]
        commas, points = marks.count([","]), marks.count(["."])
        return "" if commas == points else "," if commas > points else "."

    def add_column(self, heading: str) -> int:
        column = len(self.header.cells)
        for row in self.rows:
            row[column] = ""
        self.header[column] = heading
        return column

    def to_bytes(self) -> bytes:
        text = "".join(row.separator.join(row.cells) + row.ending for row in self.all_rows)
        return (self.byte_order_mark + text).encode(self.encoding, "xmlcharrefreplace")


def read(path: Path, is_header: Callable[[Row, Row | None], bool], expected: str) -> Sheet:
    """Find the separator and the header. `is_header` is shown each row and the one below it."""
    data = path.read_bytes()
    if signature(data) in ("zip", "office"):
        raise GraderError(f"{path} is a workbook. Save it as CSV, and give that file.")
    # Latin-1 reads any bytes and writes them back unchanged.
    encoding = encoding_of(data, "cp1252", "latin-1")
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise GraderError(f"{path} is cut short or damaged. Export it again.") from None
    mark = next((mark for mark in _BYTE_ORDER_MARKS if text.startswith(mark)), "")
    found = []
    for separator in _SEPARATORS:
        rows = list(_rows(text.removeprefix(mark), separator))
        filled = [row for row in rows if any(row)]
        for row, below in zip(filled, [*filled[1:], None], strict=False):
            if is_header(row, below):
                found.append(Sheet(path, rows, row, mark, encoding))
                break
    if not found:
        raise GraderError(f"{path} has no header row with {expected}.")
    sheet = min(found, key=lambda sheet: (sheet.header.line, -len(sheet.header.cells)))
    for row in sheet.rows:
        if any(re.match(r' *"', cell) and cell.count('"') % 2 for cell in row.cells):
            raise GraderError(f"{path}, line {row.line}: a quotation mark is never closed.")
        if any(list(row)[len(sheet.header.cells) :]):
            raise GraderError(
                f"{path}, line {row.line}: there are more cells than headings. "
                f"Put quotation marks around a value that holds '{row.separator}'."
            )
    return sheet


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The `csv` module would not tell how each cell was quoted."""
    plain = f"[^{separator}\r\n]*"
    cell = re.compile(f'( *"(?:[^"]|"")*+"{plain}|{plain})([{separator}]|\r*\n|\r|\\Z)')
    line = 1
    cells = []
    for match in cell.finditer(text):
        cells.append(match[1])
        if match[2] != separator:
            yield Row(line, cells, match[2], separator)
            line += 1 + sum(written.count("\n") for written in cells)
            cells = []
