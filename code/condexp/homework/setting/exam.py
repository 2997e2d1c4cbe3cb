"""Exam papers in several versions, and their answers: files that stand alone, for printing."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist
from string import ascii_uppercase as LETTERS
from typing import Any

import pypdfium2
from jinja2 import Environment, PackageLoader, StrictUndefined

from condexp._chromium import print_to_pdf
from condexp.homework import bank
from condexp.homework.markup import typeset, typeset_line
from condexp.homework.questions.question import Question
from condexp.homework.questions.variants import Mistake, Variant
from condexp.homework.setting.choosing import (
    blaming,
    chosen_names,
    from_set,
    label,
    private_questions,
)
from condexp.homework.setting.files import write_new
from condexp.homework.typeset import counted

_TRIES = 50  # to find a version whose answer no earlier version has
_TABLE_WIDTH = 64  # digits


@dataclass(frozen=True)
class ExamQuestion:
    """``variants`` has a variant for each version's letter."""

    title: str
    points: float
    variants: Mapping[str, Variant]

    @property
    def first(self) -> Variant:
        return self.variants["A"]

    @property
    def varies(self) -> bool:
        return any(variant != self.first for variant in self.variants.values())

    @property
    def side_by_side(self) -> int:
        """How many versions' answers fit across the answers' table: 4, 2 or 1."""
        widest = max(
            _width(variant.shown(mistake, briefly=True))
            for variant in self.variants.values()
            for mistake in (None, *variant.mistakes)
        )
        return next((count for count in (4, 2) if count * widest <= _TABLE_WIDTH), 1)

    @property
    def mistakes(self) -> dict[str, dict[str, list[Mistake]]]:
        """The known mistakes by their diagnosis, and then by version."""
        found: dict[str, dict[str, list[Mistake]]] = {}
        for letter, variant in self.variants.items():
            for mistake in variant.mistakes:
                found.setdefault(mistake.says, {}).setdefault(letter, []).append(mistake)
        return found


def _width(markdown: str) -> float:
    """Roughly, in digits, since a formula cannot be broken across lines. A sign takes more room."""
    shown = typeset_line(markdown)
    text = shown.striptags()
    return (len(text) + len(re.findall("[-+=\N{MINUS SIGN}]", text))) / max(shown.count("<mtr"), 1)


@dataclass(frozen=True)
class Exam:
    """``left_out`` names the questions that were not asked for by name, and need a computer."""

    course: str
    title: str
    questions: Sequence[ExamQuestion]
    left_out: Sequence[str]

    @property
    def letters(self) -> list[str]:
        return list(self.questions[0].variants)

    @property
    def possible(self) -> float:
        return sum(question.points for question in self.questions)

    def needs_normal_table(self, letter: str) -> bool:
        return any(q.variants[letter].prompt.needs == "normal" for q in self.questions)


def make_exam(
    set_name: str | None = None,
    course: str | None = None,
    name: str | None = None,
    questions: Sequence[str] | None = None,
    points: Mapping[str, float] | None = None,
    private: str | Path | None = None,
    versions: int = 2,
) -> Exam:
    """The questions are chosen as for an assignment. Each call gives new numbers."""
    if not 1 <= versions <= len(LETTERS):
        raise ValueError(f"--versions is from 1 to {len(LETTERS)}, not {versions}")
    title, default = from_set(set_name, "Quiz")
    title = title if name is None else label(name, "name")
    own, points, secret = private_questions(private), points or {}, secrets.token_hex(16)
    asked_for = {*(questions or ()), *points}
    set_questions, left_out = [], []
    for chosen in chosen_names(default if questions is None else questions, own, points):
        question = own.get(chosen) or bank.find(chosen)
        with blaming(private if chosen in own else None):
            variants = _different_variants(question, secret, versions)
        prompt = variants["A"].prompt
        if not prompt.on_paper and chosen not in asked_for:
            left_out.append(chosen)
        elif not prompt.form.on_paper or prompt.data is not None:
            raise ValueError(f"{chosen} is answered in Python, so it cannot be set on paper")
        else:
            worth = points.get(chosen, question.points)
            set_questions.append(ExamQuestion(question.title, worth, variants))
    if not set_questions:
        raise ValueError(f"these questions all need a computer: {', '.join(left_out)}")
    return Exam(label(course, "course"), title, set_questions, left_out)


def _different_variants(question: Question, secret: str, count: int) -> dict[str, Variant]:
    """A neighbour's answer should be wrong, as far as the question has answers enough."""
    variants: dict[str, Variant] = {}
    for letter in LETTERS[:count]:
        for attempt in range(_TRIES):
            variant = question.variant(secret, f"{letter}{attempt}")
            if not any(_agrees(variant, other) for other in variants.values()):
                break
        variants[letter] = variant
    return variants


def _agrees(variant: Variant, other: Variant) -> bool:
    return bool(variant.mark(other.answer).credit)


def write_exam(exam: Exam, output: str | Path, paper: str = "A4") -> Path:
    """Write the papers to ``output``, as HTML or PDF, and return where their answers went."""
    output = Path(output)
    if output.suffix.lower() not in (".html", ".pdf"):
        raise ValueError(f"an exam's name must end in .html or .pdf, and {output} does not")
    is_pdf = output.suffix.lower() == ".pdf"
    answers = output.with_stem(f"{output.stem}-answers")

    def content(template: str, spare: Sequence[str] = ()) -> bytes:
        # A browser's print dialogue chooses the paper, and a PDF must be told.
        page = _render(template, exam=exam, paper=paper if is_pdf else "auto", spare=spare)
        return print_to_pdf(page) if is_pdf else page.encode()

    papers = content("papers.html")
    if is_pdf and (odd := _with_odd_pages(papers)):  # so that none begins on another's back
        papers = content("papers.html", spare=odd)
    write_new({answers: content("answers.html"), output: papers})
    return answers


def _with_odd_pages(papers: bytes) -> list[str]:
    """The letters of the versions that have an odd number of pages."""
    with pypdfium2.PdfDocument(papers) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    letters, version = Counter[str](), 0
    for text in texts:
        letters[LETTERS[version]] += 1
        version += f"End of version {LETTERS[version]}" in text
    return [letter for letter, pages in letters.items() if pages % 2]


def _render(template: str, **values: Any) -> str:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(typeset=typeset, line=typeset_line, counted=counted)
    return pages.get_template(template).render(normal=NormalDist(), **values)
