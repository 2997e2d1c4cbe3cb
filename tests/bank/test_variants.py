"""Each question over a class of students: its marking, its variety and its frozen numbers."""

import hashlib
import json
import math
import re
from collections import Counter
from functools import lru_cache
from itertools import islice
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from condexp.homework import Draw, bank
from condexp.homework.markup import mathml
from condexp.homework.questions.values import entries
from support.checkout import ROOT

pytestmark = pytest.mark.slow

FROZEN = json.loads((ROOT / "tests" / "homework" / "frozen.json").read_text(encoding="utf-8"))
COVARIANCES_AND_PRECISIONS = [
    "schur-complement",
    "condition-the-middle",
    "precision-to-partial",
    "which-response-is-larger",
]
CLASS_SIZE, FROZEN_SIZE = 400, 100
QUESTIONS = {f"{name} {revision}": q for (name, revision), q in bank.every_revision().items()}


@pytest.fixture(scope="module", params=QUESTIONS)
def label(request):
    return request.param


@lru_cache(maxsize=1)
def drawn(label):
    """Each student's variant, with the draws that made it."""
    question, draws, integer = QUESTIONS[label], [], Draw.integer

    def logged(draw, low, high):
        draws[-1].append((low, high, value := integer(draw, low, high)))
        return value

    def variant(student):
        draws.append([])
        return question.variant("frozen", f"s{student}")

    with patch.object(Draw, "integer", logged):
        variants = list(map(variant, range(CLASS_SIZE if question.takes_draw else FROZEN_SIZE)))
    return variants, draws


def class_of(label):
    return drawn(label)[0]


def test_every_known_mistake_leads_into_the_book(label):
    assert all(mistake.place for mistake in class_of(label)[0].mistakes)


def test_right_answers_pass_and_mistakes_are_named_however_they_are_rounded(label):
    for variant in class_of(label)[:40]:
        form = variant.prompt.form
        if form.kind == "written":
            assert variant.mark(variant.answer).credit is None
            continue
        for mistake in [None, *variant.mistakes]:
            exact = mistake.value if mistake else variant.answer
            values = [exact]
            if form.kind in ("number", "array"):
                scaled = np.multiply(exact, 10**form.decimals)
                values = [(way(scaled) / 10**form.decimals).tolist() for way in (np.floor, np.ceil)]
            for value in values:
                mark = variant.mark(value)
                assert mark.mistake is mistake
                assert (mark.credit == 1) == (mistake is None)


def test_few_students_share_an_answer(label):
    variants = class_of(label)
    form = variants[0].prompt.form
    if form.kind == "written":
        assert variants[0].rubric
    elif form.kind == "choice":
        letters = Counter(QUESTIONS[label].variant("a course", str(i)).answer for i in range(200))
        assert max(letters.values()) < 1.5 * 200 / len(form.options)
    else:
        decimals = getattr(form, "decimals", 6)
        counts = Counter(tuple(round(x, decimals) for x in entries(v.answer)) for v in variants)
        pairs = sum(math.comb(count, 2) for count in counts.values())
        assert pairs / math.comb(CLASS_SIZE, 2) < 0.01
        assert max(counts.values()) <= 0.04 * CLASS_SIZE


def test_what_is_the_same_for_every_student(label):
    """The answer cell is posted once, and the class report groups mistakes by their wording."""
    fixed = {
        (v.prompt.form.starter("answer"), *(m.says for m in v.mistakes)) for v in class_of(label)
    }
    assert len(fixed) == 1


def test_text_is_well_set(label):
    texts = [text for v in class_of(label) for text in (v.prompt.text, v.solution)]
    for line in set("\n".join(texts).splitlines()):
        assert not re.search(r"\d\.\d{7}|[-+] -|\bnan\b|\binf\b|np\.(float|int)|Fraction", line)
    variant = class_of(label)[0]
    for text in (variant.prompt.markdown(), variant.worked(), *(m.says for m in variant.mistakes)):
        pieces = re.split(r"\$\$?", text)
        assert len(pieces) % 2 == 1
        for formula in pieces[1::2]:
            assert "<math" in mathml(formula, display=False)


def test_it_asks_for_nothing_that_its_setting_lacks_or_that_cannot_be_checked(label):
    variant = class_of(label)[0]
    text = " ".join(variant.prompt.text.split())
    assert not re.search(r"\bce\.|pandas|scipy|DataFrame|without a computer", text)
    assert not re.search(r"numpy alone|ready-made|[Dd]o not use", text)
    if variant.prompt.on_paper:
        shown = [text, variant.solution, *(mistake.says for mistake in variant.mistakes)]
        assert not re.search(r"`|\bcells?\b|Python|numpy", " ".join(shown))
    if QUESTIONS[label].needs == "normal":
        assert variant.prompt.form.decimals <= 3


@pytest.mark.parametrize("holder", [dict, pd.DataFrame])
def test_worked_code_earns_full_marks_with_numpy_alone(label, holder):
    """A sample is a dict of arrays in the browser, and a DataFrame in Jupyter."""
    for variant in class_of(label)[:3]:
        form, data = variant.prompt.form, variant.prompt.data or {}
        assert variant.code or not data
        if variant.code:
            assert set(re.findall(r"(?:from|^import) (\w+)", variant.code, re.M)) <= {
                "numpy",
                "math",
            }
            names = {"np": np, "sample": holder({name: np.array(data[name]) for name in data})}
            exec(variant.code, names)
            assert variant.mark(form.read(names[form.handed_in("answer")])).credit == 1


def test_stated_covariance_matrices_are_positive_definite():
    for name in COVARIANCES_AND_PRECISIONS:
        for variant in (bank.find(name).variant("a course", str(i)) for i in range(100)):
            body = re.search(r"begin\{pmatrix\}(.*?)\\end", variant.prompt.text)[1]
            matrix = np.array([row.split("&") for row in body.split(r"\\")], float)
            assert (matrix == matrix.T).all()
            assert np.linalg.eigvalsh(matrix).min() > 1e-3


def fingerprint(label):
    """A digest of every draw, answer and mistake for 100 students, and of no wording."""

    def coarse(value):
        # The offset keeps round numbers away from the places where round-off would show.
        return [x if isinstance(x, str) else round(x * 1e5 + 0.2718) for x in entries(value)]

    log = []
    for variant, draws in islice(zip(*drawn(label), strict=True), FROZEN_SIZE):
        log += draws
        form = variant.prompt.form
        log += [form.kind, variant.prompt.data]
        log += [getattr(form, name, None) for name in ("decimals", "inputs")]
        if form.kind != "written":
            log.append(coarse(variant.answer))
            for mistake in variant.mistakes:
                log.append([x for x in coarse(mistake.value) if not str(x).startswith("It")])
    return hashlib.sha256(json.dumps(log).encode()).hexdigest()[:16]


def test_nobodys_numbers_have_changed(label):
    found = fingerprint(label)
    assert label in FROZEN, f'add this line to frozen.json: "{label}": "{found}"'
    assert found == FROZEN[label], "undo the change, and make it in a new revision of the question"


def test_no_released_question_has_gone():
    assert set(FROZEN) <= set(QUESTIONS)
