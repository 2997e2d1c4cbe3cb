"""Read a table from a CSV, TSV or xlsx file, as people really save them.

A file becomes a grid of cells, by ``_delimited`` or ``_workbook``. Then ``_layout`` finds the
table in it, ``_columns`` names its columns, ``_numbers`` reads them, and ``_totals`` looks for rows
that are not observations. Of a long text file they see a sample, and ``_large`` parses the rest.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path

import pandas as pd

from condexp import _arguments
from condexp.tables._columns import choose_columns
from condexp.tables._delimited import TextFile
from condexp.tables._grid import MAX_FILE_BYTES, TableError, as_text
from condexp.tables._large import parse_body
from condexp.tables._layout import find_table, refuse_joined_columns, refuse_ragged_rows
from condexp.tables._numbers import NumberReader
from condexp.tables._totals import refuse_totals
from condexp.tables._workbook import WORKBOOK_STARTS, read_workbook

__all__ = ["TableError", "read_table"]
_SAMPLE_ROWS = 120


def read_table(
    path: str | PathLike[str],
    text: bool = False,
    columns: str | Iterable[str] | None = None,
    *,
    header: bool | int = True,
    skip_rows: int | Iterable[int] = (),
    keep_totals: bool = False,
    decimal: str | None = None,
    na: str | Iterable[str] = (),
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, space-divided or xlsx file into a DataFrame.

    The encoding, the separator, the decimal mark and the header row are found from the file.
    Where it could mean two things, an error names the row and the option that settles it. Rows are
    numbered from 1, as a spreadsheet shows them.

    Parameters
    ----------
    path : str or path
        A file of at most 50 MB and 10 million cells. An xlsx file may unpack to 250 MB.
    text : bool, default False
        Keep every cell as the string that was typed, with ``""`` for an empty one.
    columns : str or list of str, optional
        The columns to read, whatever their letter case. The result has them in this order and
        under these spellings.
    header : bool or int, default True
        The number of the row that holds the column names, True to find it, or False if there is
        none. Columns without a name are called ``"column 1"``, ``"column 2"`` and so on.
    skip_rows : int or list of int, optional
        Rows to leave out, such as one of units or totals.
    keep_totals : bool, default False
        Read a row that looks like a total or an average as an observation.
    decimal : {".", ","}, optional
        The decimal mark, for a file that does not show whether 1,234 is more than a thousand.
    na : str or list of str, optional
        More spellings of a missing value, such as ``"absent"`` or ``"-999"``.
    sheet : str, optional
        The sheet to read, if a workbook has several.
    separator, encoding : str, optional
        For a text file on which they are not found rightly.

    Raises
    ------
    TableError
        A ``ValueError`` that names the file, the cause and the cure.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     file = Path(folder, "growth.csv")
    ...     _ = file.write_text("Seedlings\\n\\nDay;Height\\n1;0,5\\n2;n/a\\n3;1,25\\n")
    ...     read_table(file, columns=["day", "height"])
       day  height
    0    1    0.50
    1    2     NaN
    2    3    1.25
    """
    if not isinstance(path, str | PathLike):
        raise ValueError(f"path must be the name of a file, not a {type(path).__name__}")
    text = _arguments.flag(text, "text")
    keep_totals = _arguments.flag(keep_totals, "keep_totals")
    if not isinstance(header, bool):
        header = _arguments.count(header, "header (True, False or a row's number)")
    skipped = [_arguments.count(r, "skip_rows") for r in _arguments.names(skip_rows, "skip_rows")]
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
    missing = [str(spelling).strip() for spelling in _arguments.names(na, "na")]
    wanted = None if columns is None else _arguments.names(columns, "columns")

    file, read = Path(path).expanduser(), partial(NumberReader, decimal=decimal, na=missing)
    try:
        with file.open("rb") as stream:  # a pipe has no size
            content = stream.read(min(file.stat().st_size or MAX_FILE_BYTES, MAX_FILE_BYTES) + 1)
        if len(content) > MAX_FILE_BYTES:
            limit = f"the limit of {MAX_FILE_BYTES // 10**6} MB"
            raise TableError(f"it is past {limit}; save only the rows and columns that you need")
        find = partial(find_table, header=header, skip_rows=skipped, verbatim=text)
        if content.startswith(WORKBOOK_STARTS):
            names, body = find(read_workbook(content, sheet), quoted=False)
        else:
            source, table = TextFile(content, separator, encoding, text), None
            if len(source.ends) > 4 * (most := _SAMPLE_ROWS + header + len(skipped)):
                with suppress(ValueError):  # then every cell is read, which explains any refusal
                    names, sample = find(source.grid(most=most), quoted=source.quoted)
                    table = names, parse_body(source, sample, len(names), skipped, read)
            names, body = table or find(source.grid(), quoted=source.quoted)
        refuse_ragged_rows(names, body, verbatim=text)
        chosen = choose_columns(names, body, wanted, verbatim=text)
        if text:
            series = [pd.Series(map(as_text, body.columns[j]), dtype=str) for _, j in chosen]
        else:
            if decimal is None and separator in (None, " ", ","):
                refuse_joined_columns(names, body)
            reader = read(body)
            series = [reader.column(j, name) for name, j in chosen]
            if not keep_totals:
                refuse_totals(body, series)
    except TableError as error:
        raise TableError(f"{file.name}: {error}") from None
    frame = pd.DataFrame(dict(enumerate(series)), copy=False)
    return frame.set_axis([name for name, _ in chosen], axis=1)
