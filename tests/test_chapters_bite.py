"""The chapters are tests that can fail: a wrong formula in the package changes what they print."""

import re
import shutil
import subprocess
import sys
from collections import defaultdict
from xml.etree import ElementTree

import pytest

from support.checkout import BOOK, ROOT

CHAPTER = BOOK / "05-gaussian-regression.ipynb"

# Each replaces part of one line of gaussian.py.
MISTAKES = {
    "swapped block": ("solve(sigma_xx, sigma_xy)", "solve(sigma_yy, sigma_xy)"),
    "no Schur correction": ("s = sigma_yy - b @ sigma_xy", "s = sigma_yy"),
    "wrong divisor": ("/ (sample.n - 1)", "/ sample.n"),
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """What nbval says of the chapter for each mistake, when it lies beside a copy that has it."""
    root = tmp_path_factory.mktemp("mistakes")
    for name, (right, wrong) in MISTAKES.items():
        package = shutil.copytree(ROOT / "code" / "condexp", root / name / "condexp")
        source = (package / "gaussian.py").read_text(encoding="utf-8")
        assert source.count(right) == 1
        (package / "gaussian.py").write_text(source.replace(right, wrong), encoding="utf-8")
        shutil.copy(CHAPTER, root / name)

    options = ["--nbval", "--nbval-current-env", "--color=no", "--junitxml=report.xml"]
    plugins = ["--disable-plugin-autoload", "-p", "nbval.plugin"]
    subprocess.run([sys.executable, "-m", "pytest", *plugins, *options], cwd=root, check=False)
    found = defaultdict(str)
    for case in ElementTree.parse(root / "report.xml").iterfind(".//testcase[failure]"):
        found[case.get("classname").partition(".")[0]] += case.findtext("failure")
    return found


def numbers_in_diff(report, sign):
    """Return the numbers on the lines that nbval's comparison marks with this sign."""
    lines = re.findall(rf"^ +[{sign}] (.*)", report, re.MULTILINE)
    return re.findall(r"-?\d+\.?\d*", " ".join(lines))


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_changes_a_printed_number(reports, mistake):
    """With no mistake the chapter passes, since it is itself one of the tests."""
    assert "Cell outputs differ" in reports[mistake]
    new, stored = (numbers_in_diff(reports[mistake], sign) for sign in "-+")
    assert new and stored and new != stored, reports[mistake]
