"""Let pandas parse a long text file, by the conventions that its first rows show."""

import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from condexp.tables._delimited import TextFile
from condexp.tables._grid import Grid, require_small, stripped
from condexp.tables._numbers import NumberReader


def parse_body(
    file: TextFile, sample: Grid, named: int, skip: list[int], read: Callable[[Grid], NumberReader]
) -> Grid:
    """Return all the rows that `sample` begins. Raises ValueError unless they are one to a line."""
    width, kept = int(sample.lengths.max()), np.ones(1 + len(file.ends), bool)
    kept[: sample.row_numbers[0]] = kept[[row for row in skip if row < len(kept)]] = False
    rows = np.flatnonzero(kept)
    require_small(len(rows), len(sample.columns))
    mark, plain = read(sample).plain_columns(0 if file.verbatim else width)
    runs = 2 + 2 * (len(rows) * width // 1_500_000)  # each call of pandas has a fixed cost
    firsts = np.union1d(np.arange(runs) * len(rows) // runs, rows.searchsorted(skip))
    firsts = firsts[firsts < len(rows)]  # of runs of lines, which are parsed side by side

    def parse(run: np.ndarray, numbers: set[int]) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(file.stretch(run[0], run[-1])),
            sep={" ": r"\s+", "": "\x1f"}.get(file.separator, file.separator),
            decimal=mark or "\x1e",  # with a mark that no file uses, any doubt is left as text
            names=range(width),
            skip_blank_lines=False,
            skipinitialspace=file.padded and not file.verbatim,  # it takes a third longer
            dtype=dict.fromkeys(set(range(width)) - numbers, object),
            keep_default_na=False,
            na_values=dict.fromkeys(numbers, read(sample).missing),
            low_memory=False,
        ).set_axis(range(len(run)))  # a ValueError unless there is a row for each line

    def parse_all(numbers: set[int]) -> list[np.ndarray]:
        with ThreadPoolExecutor(2) as pool:
            frames = list(pool.map(lambda run: parse(run, numbers), np.split(rows, firsts[1:])))
            return list(pool.map(np.concatenate, ([f[j] for f in frames] for j in frames[0])))

    # pandas pads a short or empty row, lets a first row be long, and finds no fault with 007, inf,
    # or 950 among 1.200 and 1.450. So the rows where that could be so are looked at as text.
    columns, last = parse_all(plain), min(width, named) - 1
    parsed = {j for j in plain if columns[j].dtype.kind in "if" and not np.isinf(columns[j]).any()}
    look = pd.isna(columns[last]) if last in plain else stripped(columns[last]) == ""
    marks = file.marks - file.lines(np.flatnonzero(~kept)[1:]).count(file.separator.encode())
    quoted = (file.separator in "".join(map(str, set(c))) for c in columns if c.dtype == object)
    if look.any() and marks == len(rows) * (width - 1) and not any(quoted):  # no row is short
        look &= np.logical_and.reduce([np.isnan(columns[j]) for j in parsed])
    for column in (columns[j] for j in parsed):
        look[[(column == end.reduce(column)).argmax() for end in (np.fmin, np.fmax)]] = True
    look[: len(sample)] = look[firsts] = True
    seen = file.grid(file.lines(rows[look]))
    if seen.lengths.max() > width:
        raise ValueError("a row is longer than any in the sample")
    found, sure = read(seen).plain_columns(width)
    if found != mark or not sure >= plain:
        parsed, mark = set(), ""
    columns = columns if parsed == plain else parse_all(parsed)

    columns += [np.full(len(rows), "", object) for _ in sample.columns[width:]]
    body = Grid(columns, rows, np.full(len(rows), width, np.int16), file.separator, mark)
    body.lengths[look] = seen.lengths
    empty = rows[look][~seen.filled()]
    return body.take(~np.isin(rows, empty)) if len(empty) else body
