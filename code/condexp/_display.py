"""Show results in a notebook: a labelled HTML table, with the same table as plain text.

Numbers are rounded to a few significant digits, and round-off is shown as 0, so that stored
outputs hold on other processors. Labels are escaped: they stay text.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Rational
from typing import Any

import numpy as np

DIGITS = 6
_MOST_DIGITS = 11
_ROUND_OFF = 1e-12
_MOST_ROWS, _MOST_COLUMNS = 24, 12
_GAP = "..."


def number(value: Any, digits: int = DIGITS) -> str:
    """Format a number. Fractions stay exact."""
    if isinstance(value, str | Rational):
        return str(value)
    # Rounding twice sends a tie such as 0.1234565, and its neighbours in float64, the same way.
    return f"{float(f'{value:.{_MOST_DIGITS}g}') or 0:.{digits}g}".replace("nan", "NaN")


def digits_for(estimates: Any, errors: Any, columns: Sequence[bool]) -> Any:
    """Show each row's estimate, in the marked columns, to a tenth of its error."""
    t = np.abs(estimates) / np.where(errors > 0, errors, np.inf)
    digits = np.ceil(np.log10(np.fmax(t, 1))).clip(DIGITS - 2, _MOST_DIGITS - 2) + 2
    return np.where(columns, digits.reshape(-1, 1).astype(int), DIGITS)


def without_round_off(values: Any, scale: Any) -> Any:
    """Return `values` with zero wherever an entry is negligible beside its `scale`."""
    return np.where(np.abs(values) <= _ROUND_OFF * np.asarray(scale), 0.0, values)


@dataclass(frozen=True, repr=False, eq=False)
class Table:
    """A labelled table of results. ``table[column]`` gives one column, unrounded."""

    title: str
    rows: Sequence[Hashable]
    columns: Sequence[Hashable]
    cells: Any  # cells[i][j] is a number, a Fraction or text
    note: str = ""
    corner: str = ""
    digits: Any = DIGITS  # for every cell, or an array with one for each

    def __getitem__(self, column: Hashable) -> Any:
        if column not in self.columns:
            raise KeyError(f"no column {column!r}; choose from {list(self.columns)}")
        j = list(self.columns).index(column)
        return np.array([row[j] for row in self.cells])

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.columns)

    def to_frame(self) -> Any:
        """Return the table, unrounded, as a pandas DataFrame."""
        import pandas

        return pandas.DataFrame(self.cells, index=list(self.rows), columns=list(self.columns))

    def __repr__(self) -> str:
        grid = self._text()
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = [
            "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
            for label, *cells in grid
        ]
        return "\n".join(line for line in [self.title, *lines, self.note] if line)

    def _repr_html_(self) -> str:
        (corner, *header), *body = ([_html(cell) for cell in row] for row in self._text())
        first = f'<th scope="col">{corner}</th>' if corner else "<td></td>"
        head = first + "".join(f'<th scope="col">{name}</th>' for name in header)
        rows = "".join(
            f'<tr><th scope="row">{label}</th><td>{"</td><td>".join(cells)}</td></tr>\n'
            for label, *cells in body
        )
        caption = f'<caption style="caption-side: top">{_html(self.title)}</caption>'
        note = f"<p><small>{_html(self.note)}</small></p>" if self.note else ""
        return (
            '<div class="condexp-table tex2jax_ignore mathjax_ignore">'
            f'<table class="dataframe">{caption if self.title else ""}\n'
            f"<thead><tr>{head}</tr></thead>\n<tbody>\n{rows}</tbody></table>{note}</div>"
        )

    def _text(self) -> list[list[str]]:
        """Return the header and the rows as text, leaving out the middle of a large table."""
        rows, columns = _ends(len(self.rows), _MOST_ROWS), _ends(len(self.columns), _MOST_COLUMNS)
        grid = [[self.corner, *(_GAP if j is None else str(self.columns[j]) for j in columns)]]
        digits = np.broadcast_to(self.digits, (len(self.rows), len(self.columns)))
        for i in rows:
            cells = [
                _GAP if i is None or j is None else number(self.cells[i][j], digits[i, j])
                for j in columns
            ]
            grid.append([_GAP if i is None else str(self.rows[i]), *cells])
        return grid


class ShownAsTable:
    """Give a class both displays of the table that its `_table` method returns."""

    __slots__ = ()

    def _table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


def _ends(size: int, most: int) -> list[int | None]:
    return [*range(size)] if size <= most else [*range(4), None, *range(size - 4, size)]


def _html(text: str) -> str:
    # JupyterLab would typeset what lies between two dollar signs of one text node.
    return escape(text).replace("$", "<span>$</span>")
