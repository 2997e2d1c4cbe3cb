"""A CSV or TSV file as a grid of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from bs4.dammit import UnicodeDammit

from condexp.tables._grid import Grid, TableError, require_small
from condexp.tables._numbers import is_number

# In order of preference: a comma is the likeliest of these to be part of a cell.
_SEPARATORS = "\t;,|"
_SAMPLE_CHARACTERS = 100_000
_QUOTED = r'"(?:[^"]++|"")*+"'
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
# What other alphabets, and UTF-8, look like when they are misread as Western European.
_NOT_WESTERN = re.compile("[\xa1-\xff]{4}|\xc3[\xa1-\xbf]")
_SAVE_AGAIN = 'save it as "CSV UTF-8" or xlsx, or pass its encoding, as in encoding="cp1251"'


class TextFile:
    """A file's text as UTF-8, with its separator and the place where each line ends."""

    def __init__(
        self, content: bytes, separator: str | None, encoding: str | None, verbatim: bool
    ) -> None:
        if separator is not None and (not isinstance(separator, str) or len(separator) != 1):
            raise ValueError(f'separator must be one character, such as ";", not {separator!r}')
        text = _decode(content, encoding) if content else ""
        if hint := _EXCEL_HINT.match(text):
            text, separator = text[hint.end() :], separator or hint[1]
        separator = separator or _find_separator(text[:_SAMPLE_CHARACTERS], verbatim)
        if (quotes := '"' in text) and separator != " " and '" ' in text:
            # The csv module refuses a space after a closing quotation mark.
            text = re.sub(rf"({_QUOTED})(?: +(?=[{re.escape(separator)}\r\n]|\Z))?", r"\1", text)
        self.separator, self.verbatim = separator, verbatim
        self.content = content if len(text) == len(content) and text.isascii() else text.encode()
        self.quoted = '\n"' in text[:_SAMPLE_CHARACTERS]  # as R quotes its row names
        self.padded = f"{separator} " in text[:_SAMPLE_CHARACTERS] or (quotes and ' "' in text)
        del text  # so that its memory is used again
        codes = np.frombuffer(self.content, np.uint8)
        self.marks = int(np.count_nonzero(codes == (separator.strip(" ").encode() or b"\0")[-1]))
        lines = int(np.count_nonzero(ends := codes == ord("\n"))) or self.content.count(b"\r") or 1
        require_small(lines, 1 + self.marks // lines)
        ends[-1:] = True
        self.ends = np.flatnonzero(ends)

    def grid(self, content: bytes | None = None, most: int | None = None) -> Grid:
        """Split the file, or some of its lines, into at `most` so many rows of cells."""
        lines = io.TextIOWrapper(io.BytesIO(content or self.content), "utf-8", newline="")
        return Grid.from_rows(islice(self._split(lines), most), self.separator)

    def lines(self, numbers: np.ndarray) -> bytes:
        return b"".join(map(self.stretch, numbers.tolist(), numbers.tolist()))

    def stretch(self, first: int, last: int) -> bytes:
        return self.content[self.ends[first - 2] + 1 if first > 1 else 0 : self.ends[last - 1] + 1]

    def _split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        if spaces := self.separator == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        delimiter, tidy = self.separator or "\x1f", spaces or not self.verbatim
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=tidy, strict=True)
        number = line = 0
        try:
            for number, row in enumerate(reader, 1):
                if reader.line_num > line + 1 and not self.verbatim:
                    _refuse_swallowed_rows(row, number, self.separator)
                line = reader.line_num
                yield row
        except csv.Error as error:
            raise TableError(
                f"row {number + 1} has a quotation mark that is not closed where its cell ends, "
                f'or an overlong cell ({error}); inside a quoted cell, write each " twice'
            ) from None


def _decode(content: bytes, encoding: str | None) -> str:
    if encoding is None:
        # Statistical detectors misread short files, so this one is given a fixed order to try.
        guess = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
        text, found = guess.unicode_markup or "", guess.original_encoding or "utf-8"
        if not found.startswith("utf") and (found != "cp1252" or _NOT_WESTERN.search(text)):
            raise TableError(f"it is not UTF-8, UTF-16 or Western European text; {_SAVE_AGAIN}")
    else:
        try:
            text = content.decode(encoding)
        except (UnicodeError, LookupError, TypeError) as error:
            raise TableError(f"encoding={encoding!r} does not read it ({error})") from None
    if "\0" in text:
        raise TableError(f"it holds NUL bytes, so it is not text as it stands; {_SAVE_AGAIN}")
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _find_separator(sample: str, verbatim: bool) -> str:
    """Return the separator that occurs in the most lines, or "" if there is only one column."""
    unquoted = re.sub(_QUOTED, '"', sample)
    lines = [line.strip(" ") for line in unquoted.splitlines()[:200] if line.strip()]
    counts = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    marked = [line for line in lines if best in line]
    if best == "\t":  # tabs that only line the columns up come in uneven runs, or not at all
        uneven = len({line.count(best) for line in marked}) > 1 or len(marked) < len(lines)
        regular = not uneven or len({len(line.split()) for line in lines}) > 1
    else:
        heads = marked and best in lines[0] and not re.match(r"-?\d+(,\d+)? +-?\d+,\d", lines[0])
        regular = 2 * len(marked) > len(lines) and (best != "," or bool(heads))
        regular |= 2 * sum(bool(re.search(r"\D,|,\D|,\d+[.,]", s)) for s in marked) > len(lines)
    if not (marked and regular) and _divided_by_spaces(lines, verbatim):
        return " "
    if marked and best == "," and best not in lines[0]:
        # The first line is a title, unless the commas below it belong to numbers or to names.
        names = not any(re.search(r"\d|,\S|,.*,", line) for line in lines[1:])
        return "" if names or all(map(is_number, marked)) else best
    return best if marked else ""


def _divided_by_spaces(lines: list[str], verbatim: bool) -> bool:
    """Most lines hold numbers among other cells, and are not just one number, or one and a unit."""
    rows = [line.split() for line in lines]
    cells = [sum(cell == '"' or is_number(cell) for cell in row) * (len(row) > 1) for row in rows]
    data = [i for i, count in enumerate(cells) if count > verbatim]
    if 2 * len(data) < len(rows) or all(is_number(lines[i]) for i in data):
        return False
    one_name = data[0] > 0 and len(rows[data[0] - 1]) == 1 and rows[data[0] - 1] != ['"']
    if any(cells[i] < len(rows[i]) for i in data) and one_name:
        return False  # such as an address or a date
    return max(cells) > 1 or len({tuple(rows[i][1:]) for i in data}) > 1 or len(data) == 1


def _refuse_swallowed_rows(row: list[str], number: int, separator: str) -> None:
    """Two stray quotation marks, such as ditto marks, make one cell of all between them."""
    for before, cell in enumerate(row):
        marks = [line.count(separator) for line in re.split("\r\n|\r|\n", cell)]
        after = len(row) - before - 1
        if min(len(row), len(marks)) > 1 and (marks[0], marks[-1]) == (after, before):
            raise TableError(
                f"a quotation mark in row {number} joins several lines that look like rows into "
                "one cell; remove it and its partner, or save the table as xlsx"
            )
