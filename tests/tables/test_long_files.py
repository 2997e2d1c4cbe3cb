"""pandas parses a long file. Whatever lies past the sample, the outcome is as if no sample were."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from condexp import read_table, tables
from condexp.tables import TableError

ROWS = 700
# Each row stands in for row 600. Its cells are an ID, a word, a whole number and a decimal.
LATE_ROWS = [
    *["", "   ", "|||", "NA|NA|NA|NA", "600|b|5", "600|b", "600|b|5|1.5|9", "600|b|5|1.5||"],
    *["007|b|5|1.5", "12345678901234567890|b|5|1.5", "600| b |5 | 1.5", "600|NA|5|1.5"],
    *["600|None|5|-", "600||5|", "600|b|1.200|1.5", "600|b|1 200|1.5", "600|b|5.5|\u22121.5"],
    *["600|b|5|inf", "600|b|5|-1e999", "600|b|True|1.5", "600|b|5|ill", "600|b|5|1_0"],
    *["600|Total|5|1.5", "Total|b|5|1.5", '600|"b\nc"|5|1.5', '600|"b|5|1.5', '600|"b|c"|5|'],
    *[
        '600|"b|c"|5',
        '600| "b"|5|1.5',
        "600|b|-999|-999.0",
        "600|5'11\"|5|1.5",
        "600|Zoë|5|1e3",
        "600|b| NA |  ",
    ],
]


def outcome(file, **options):
    try:
        return read_table(file, **options)
    except TableError as error:
        return str(error)


def assert_same_by_both_routes(file, monkeypatch, **options):
    found = outcome(file, **options)
    with monkeypatch.context() as patch:
        patch.setattr(tables, "_SAMPLE_ROWS", 10**6)
        expected = outcome(file, **options)
    if isinstance(expected, str) or isinstance(found, str):
        assert str(found) == str(expected)
    else:
        assert_frame_equal(found, expected, check_exact=True)
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("separator", "mark", "top", "end"),
    [
        (",", ".", "", "\n"),
        (";", ",", "Survey\n\n", "\r\n"),
        (" ", ".", "", "\n"),
        ("  ", ".", "", "\n"),
    ],
)
@pytest.mark.parametrize("late", LATE_ROWS)
def test_an_odd_row_far_down(tmp_path, monkeypatch, late, separator, mark, top, end):
    lines = ["id|g|n|y", *(f"{i + 100}|{'ab'[i % 2]}|{i % 13}|{i / 8}" for i in range(ROWS))]
    lines[600] = late
    file = tmp_path / "long.csv"
    content = (top + "\n".join(lines)).replace(".", mark).replace("|", separator)
    file.write_bytes(content.replace("\n", end).encode())
    for options in [{}, {"text": True}, {"na": "-999", "skip_rows": [5, 300, 9999]}]:
        assert_same_by_both_routes(file, monkeypatch, **options)


def test_a_long_run_of_truths_among_numbers_is_not_read_as_ones(tmp_path):
    file = tmp_path / "long.csv"
    file.write_text("x,y\n" + "".join(f"{i},{i if i < 350 else True}\n" for i in range(ROWS)))
    with pytest.raises(TableError, match="row 352 has 'True'"):
        read_table(file)


@pytest.mark.parametrize(
    ("header", "row", "late", "expected"),
    [
        ("rent", "1.{i:03}", "950", "ambiguous"),
        ("x;y", "{i};1", "1.200;1", "ambiguous"),
        ("x;y", "1.{i:03};{i}", "1.200;2,5", 1200),
        ("x;y", "{i};0,5", "1.200;2,5", 1200),
        ("x,y", '"1,{i:03}",0.5', '"1,200",2.5', 1200),
        ("x,y", '"{i},5",1', '"1,25",2', 1.25),
        ("x,y", ",{i}", "None,1", "None"),
        ("zip,y", "1{i:04},1", "02134,1", "02134"),
        ('"x" "y"', '"r{i}" {i} 1', '"end" 5 1', "end"),
        ("x,y,", "{i},1,", "7,1,", 7),
    ],
)
def test_conventions_that_show_only_far_down(tmp_path, monkeypatch, header, row, late, expected):
    file = tmp_path / "long.csv"
    file.write_text("\n".join([header, *(row.format(i=i) for i in range(ROWS)), late, ""]))
    found = assert_same_by_both_routes(file, monkeypatch)
    assert expected in found if isinstance(found, str) else found.iloc[-1, 0] == expected


@pytest.mark.parametrize("style", [{}, {"sep": ";", "decimal": ","}, {"sep": " "}, {"quoting": 2}])
def test_a_regular_file_is_never_split_cell_by_cell(tmp_path, monkeypatch, style):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"id": range(5000), "g": rng.choice(["a", "b c"], 5000)})
    frame["y"] = rng.normal(50, 20, 5000).round(2)
    frame.loc[::50, "y"] = np.nan
    frame.to_csv(tmp_path / "long.csv", index=False, na_rep="NA", **style)
    split, sizes = tables.TextFile.grid, []

    def counted(*arguments, **options):
        sizes.append(len(grid := split(*arguments, **options)))
        return grid

    monkeypatch.setattr(tables.TextFile, "grid", counted)
    assert_frame_equal(read_table(tmp_path / "long.csv"), frame)
    assert max(sizes) < 300


def test_a_long_row_is_found_where_pandas_begins_a_new_piece(tmp_path):
    lines = ["x,y,z,w", *["1,2,3,4"] * 70_000]
    lines[1 + 2**16] += ",5"
    (tmp_path / "long.csv").write_text("\n".join(lines))
    with pytest.raises(TableError, match=f"row {2 + 2**16} has 5"):
        read_table(tmp_path / "long.csv")
