"""Where Python and JavaScript must agree, one table of cases holds both. Node runs the app."""

import json
import math
import re

import numpy as np
import pytest
from condexp_site.app.variants import drawn, practice_variants

from condexp.homework import bank
from condexp.homework.grading.files.uploads import MAX_MEGABYTES
from condexp.homework.ids import student_id
from condexp.homework.questions import pools
from condexp.homework.questions.forms import FormulaForm, NumericForm, WrittenForm
from condexp.homework.questions.forms.written import LONGEST_TEXT
from condexp.homework.questions.values import FormError
from condexp.homework.student.records import source_digest
from support.app import in_node
from support.checkout import ROOT

pytestmark = pytest.mark.browser_or_site  # the site's scripts


def cases(name):
    return json.loads((ROOT / "tests/cases" / f"{name}.json").read_bytes())


def or_none(function, *arguments):
    try:
        return function(*arguments)
    except ValueError:
        return None


def test_ids():
    typed, wanted = zip(*((case["typed"], case["id"]) for case in cases("ids")), strict=True)
    assert [or_none(student_id, text) for text in typed] == list(wanted)
    assert in_node([["studentId", text] for text in typed]) == list(wanted)


def test_every_letter_has_one_spelling_in_both():
    letters = [f"a{chr(code)}" for code in range(0x20000) if chr(code).isprintable()]
    ids = [text for text in letters if or_none(student_id, text) != text]
    assert len(ids) > 5000
    wanted = [or_none(student_id, text) for text in ids]
    assert in_node([["studentId", text] for text in ids]) == wanted


def test_which_variant_an_id_gets():
    table = cases("picks")
    words = [
        (case["pool"], case["assignment"], case["student"], case["question"]) for case in table
    ]
    wanted = [case["index"] for case in table]
    assert [pools.pick(range(size), *rest) for size, *rest in words] == wanted
    assert in_node([["pickIndex", *each] for each in words]) == wanted


def test_the_digest_of_a_cell():
    table = cases("source-digests")
    wanted = [case["digest"] for case in table]
    assert [source_digest(case["source"]) for case in table] == wanted
    assert in_node([["sourceDigest", case["source"]] for case in table]) == wanted


def test_the_largest_file():
    assert in_node([["mostMegabytes"]]) == [MAX_MEGABYTES]


def read_in_both(forms, texts):
    """The page's reading of each text, and what a notebook records for the Python in it."""
    calls = [
        ["read", {"tag": form.tag, **vars(form)}, {"entries": [text]}]
        for form, text in zip(forms, texts, strict=True)
    ]
    for form, reading in zip(forms, in_node(calls), strict=True):
        try:
            yield reading, form.read(eval(reading["python"], {"np": np}))
        except FormError:
            yield reading, None


def test_typed_numbers_and_formulas():
    table = cases("typed-maths")
    forms = [
        FormulaForm.over(dict.fromkeys(case["variables"], (0, 1)))
        if "variables" in case
        else NumericForm((), 3)
        for case in table
    ]
    readings = read_in_both(forms, [case["typed"] for case in table])
    shown = []
    for case, form, (reading, recorded) in zip(table, forms, readings, strict=True):
        if "problem" in case:
            assert case["problem"] in reading["problem"], case
            assert recorded is None, case
            continue
        wanted = case.get("value")
        if "means" in case:
            points = [dict(zip(form.variables, point, strict=True)) for point in form.points]
            wanted = [or_none(eval, case["means"], {**vars(math)}, at) for at in points]
        assert reading.get("value") == pytest.approx(wanted, abs=1e-12), case
        assert recorded == pytest.approx(wanted, abs=1e-12), case
        shown.append(["typeset", reading["shown"]])
    assert all('class="katex"' in html and "<code>" not in html for html in in_node(shown))


def test_a_formula_is_shown_as_it_was_read():
    table = [
        ("1/2x", r"\frac{1}{2}\,x"),
        ("1/(2x)", r"\frac{1}{2\,x}"),
        ("-(x+1)^2", r"-{\left(x + 1\right)}^{2}"),
        ("(x+1)(x+2)/(x*3)", r"\frac{\left(x + 1\right)\,\left(x + 2\right)}{x \cdot 3}"),
        ("x*-2", r"x \left(-2\right)"),
    ]
    forms = [FormulaForm.over({"x": (0, 1)})] * len(table)
    shown = [reading["shown"] for reading, _ in read_in_both(forms, [typed for typed, _ in table])]
    assert shown == [rf"$\displaystyle {tex}$" for _, tex in table]


def test_a_rounded_constant_gets_the_same_remark():
    form = FormulaForm.over({"x": (0, 1)})
    texts = ["0.333x", "x + 12.34", "0.33333x", "0.25x", "x/3"]
    readings = [reading for reading, _ in read_in_both([form] * len(texts), texts)]
    remarks = [reading["remark"] for reading in readings]
    assert remarks == [form.remark_on_code(eval(reading["python"])) for reading in readings]
    assert list(map(bool, remarks)) == [True, True, False, False, False]


def test_a_proof_survives_python():
    texts = [
        'say """so"""',
        "ends in \\",
        'ends in "',
        "a\\nb $\\beta$\n\n  c",
        "é😀\x0c\0z",
        "a\rb",
    ]
    texts += ["😀" * LONGEST_TEXT, "x" * (LONGEST_TEXT + 1)]
    readings = list(read_in_both([WrittenForm()] * len(texts), texts))
    assert [reading.get("value") for reading, _ in readings] == [*texts[:-1], None]
    assert [recorded for _, recorded in readings] == [*texts[:-1], None]


def nudged(value, form, tolerances):
    """The value with its first number moved by so many tolerances."""
    if isinstance(value, list) and form.tag != "formula":
        return [nudged(value[0], form, tolerances), *value[1:]]
    if isinstance(value, list):
        return [value[0] + tolerances * form.tolerances(value)[0], *value[1:]]
    return value + tolerances * form.tolerances(value)[0]


PRACTICE = [question for each in bank.sets().values() for question in each.practice]


def test_every_practice_verdict_is_the_graders():
    calls, wanted = [], []
    for question in PRACTICE:
        pairs = zip(drawn(question)[:1], practice_variants(question, frozenset()), strict=False)
        for variant, for_page in pairs:
            form = variant.prompt.form
            values = [variant.answer, *(mistake.value for mistake in variant.mistakes)]
            if form.tolerances(variant.answer):
                values += [nudged(variant.answer, form, n) for n in (-1.01, -0.99, 0.99, 1.01)]
            for value in [] if form.by_person else values:
                mark = variant.mark(value)
                calls.append(["judge", for_page, value])
                says = mark.mistake.says if mark.mistake else ""
                wanted.append({"parts": list(mark.parts), "diagnosis": says})
    assert len(calls) > 5 * len(PRACTICE)
    assert in_node(calls) == wanted


def test_the_page_can_typeset_the_whole_bank():
    texts = []
    for question in (q for each in bank.sets().values() for q in each.questions):
        variant = question.variant()
        says = [mistake.says for mistake in variant.mistakes]
        options = getattr(variant.prompt.form, "options", ())
        texts.append("\n\n".join([variant.prompt.text, *options, variant.solution, *says]))
    for text, html in zip(texts, in_node([["typeset", text] for text in texts]), strict=True):
        assert not re.search(r"[$\\]", re.sub(r"(?s)<annotation.*?</annotation>", "", html)), text
