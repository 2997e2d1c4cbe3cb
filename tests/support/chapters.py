"""What a chapter prints and what its quick checks accept, for comparing with independent answers.

nbval shows that a chapter still prints its stored outputs. These helpers let a test show that the
stored outputs are right, and call the functions that students read.
"""

import re
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from types import SimpleNamespace

import nbformat
import numpy as np
import sympy as sp

from condexp.homework.quick import find
from support.checkout import BOOK


@cache
def cells_of(chapter):
    """The cells of a chapter such as "03-best-predictor"."""
    return nbformat.read(BOOK / f"{chapter}.ipynb", as_version=4).cells


def run_chapter(chapter):
    """Return the names that the chapter defines, and ``printed``, all that it prints."""
    names, output = {}, StringIO()
    # A chapter may set numpy's print options, which must not reach other tests.
    with redirect_stdout(output), np.printoptions():
        for cell in cells_of(chapter):
            if cell.cell_type == "code" and not cell.source.startswith("explore."):
                exec(cell.source, names)
    return SimpleNamespace(**names, printed=output.getvalue())


@cache
def printed(chapter):
    """The stored text outputs of a chapter, with single spaces."""
    outputs = [output for cell in cells_of(chapter) for output in cell.get("outputs", [])]
    text = "".join(output.get("text") or output.data["text/plain"] + "\n" for output in outputs)
    return re.sub(r"(?m)^ ", "", re.sub(" +", " ", text))


def rounded(value, places=4):
    """A number, exact or not, as a cell would print it."""
    return f"{float(value):z.{places}f}"


def simulations(chapter):
    """Every (exact, simulated, standard error) that a chapter prints in that order."""
    number = r"(-?\d+\.?\d*)"
    lines = re.findall(rf"{number}\ssimulated {number} \(se {number}\)", printed(chapter))
    return [tuple(map(float, line)) for line in lines]


def check_simulations(chapter, at_least):
    """Each simulation is within three standard errors of the exact value printed beside it."""
    lines = simulations(chapter)
    assert len(lines) >= at_least
    for exact, simulated, se in lines:
        assert abs(simulated - exact) <= 3 * se, f"{simulated} (se {se}) is far from {exact}"


def from_density(mean, cov, x):
    """The conditional mean and covariance, as the peak and curvature of the joint log density."""
    y = sp.Matrix(sp.symbols(f"y:{len(mean) - len(x)}"))
    z = sp.Matrix([*x, *y]) - sp.Matrix(mean)
    exponent = (z.T * sp.Matrix(cov).inv() * z)[0] / 2
    peak = sp.solve(list(exponent.diff(y)), list(y))
    return y.subs(peak), sp.hessian(exponent, list(y)).inv()


def quick_answer(name):
    """A quick check's right answer: a number, or the text of the right option."""
    variant = find(name).variant()
    form = variant.prompt.form
    if form.kind == "choice":
        return form.options[form.letters.index(variant.answer)]
    return variant.answer


def quick_mistakes(name):
    """The wrong numbers that a quick check recognises, in order."""
    return [mistake.value for mistake in find(name).variant().mistakes]


def plain(text):
    """TeX as it would be typed on one line: 1/2 for a fraction, [1,2;3,4] for a matrix."""
    text = re.sub(r"\\t?frac(?:\{([^{}]+)\}|(\d))(?:\{([^{}]+)\}|(\d))", r"\1\2/\3\4", text)
    text = re.sub(
        r"(?s)\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}",
        lambda match: "[" + match[1].replace("&", ",").replace("\\\\", ";") + "]",
        text,
    )
    return re.sub(r"\\,|[\s$&]", "", text).replace("−", "-")


def worked_texts(chapter):
    """The text of each of a chapter's examples and solutions, by label."""
    text = "\n".join(cell.source for cell in cells_of(chapter))
    start = r"(?:\{prf:example\}[^\n]*\n:label:|\{solution\})"
    return dict(re.findall(rf"(?s){start} (\S+)(.*?)\n:::", text))


def says(text, claim):
    """Whether the text holds the claim, however it is typeset, and with no further digits."""
    return bool(re.search(re.escape(plain(claim)) + r"(?!\d)", plain(text)))
