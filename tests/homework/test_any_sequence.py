"""Whatever a student does, the mark is that of what the saved file shows, or else it is held.

What the file shows is found without the code under test: its cells are run from the top, with a
stand-in for ``hw`` that only notes the values.
"""

import copy
import random
import re
from collections import Counter, defaultdict
from contextlib import suppress
from types import SimpleNamespace

import pytest

from condexp.homework.grading.files.slimming import slimmed
from condexp.homework.grading.files.store import Content, HandedIn
from condexp.homework.grading.scheme import Scheme
from condexp.homework.grading.scores.submissions import score_file, with_fits
from support.sitting import Sitting, said, small_key, task_in

IDS = ["ann", "anne", "bo"]
SEQUENCES, STEPS = 300, 14


class Player:
    """Each method is one thing that a student may do."""

    def __init__(self, folder, seed):
        self.chance, self.at = random.Random(seed), Sitting(folder)
        self.at.run_all()
        # An ID that was never saved leaves no trace once the kernel has been restarted.
        self.unsaved_ids, self.lost_ids = {"ann"}, set()

    def cell(self, pattern):
        code = [c for c in self.at.cells if c["cell_type"] == "code"]
        return self.chance.choice([c for c in code if re.search(pattern, c["source"])] or [None])

    def value_for(self, source):
        """Usually the answer to what is on the screen."""
        on_screen = said(self.at[f"question-{1 if 'sum' in source else 2}"])
        if "Find" in on_screen and self.chance.random() < 0.7:
            return task_in(on_screen)
        return self.chance.choice(["7", "8", "...", "undefined"])

    def edit(self):
        if cell := self.cell(r'check\("(sum|product)"|^m ='):
            self.at.edit(cell, r"(?<= = ).*", self.value_for(cell["source"]))
        return cell

    def answer(self):
        if cell := self.edit():
            self.at.run(cell)

    def answer_through_working(self):
        if cell := self.cell(r'check\("(sum|product)"'):
            above = self.at.cells[self.at.place(cell) - 1]
            self.at.run(self.at.add(f"m = {self.value_for(cell['source'])}", after=above))
            self.at.edit(cell, r"(?<= = ).*", "m")
            self.at.run(cell)

    def misname(self):
        if cell := self.cell(r'check\("(sum|product)"'):
            self.at.edit(cell, r"^\w+", "ans")
            self.at.run(cell)

    def run_one(self):
        self.at.run(self.cell(r"^(?!hw.summary)"))

    def run_all(self):
        self.at.run_all()

    def raise_an_error(self):
        self.at.run(self.at.add("1 / 0", after=self.cell("")))

    def copy(self):
        if cell := self.cell(r"hw\.check|^m ="):
            self.at.duplicate(cell)

    def delete(self):
        if cell := self.cell(r"hw\.check|^m =|1 / 0"):
            self.at.delete(cell)

    def restart(self):
        self.lost_ids |= self.unsaved_ids
        self.at.restart()
        self.at.run("student-id")

    def change_the_id(self):
        self.at.type_id(student := self.chance.choice(IDS))
        self.unsaved_ids.add(student)
        self.chance.choice([self.at.run_all, lambda: self.at.run("student-id"), lambda: None])()

    def save(self):
        self.unsaved_ids = {shown_by(self.at.notebook)[0]} - {self.last_run_id()}
        self.at.save()

    def last_run_id(self):
        return re.search(r"`(\w+)`|$", said(self.at["student-id"]))[1]

    def play(self):
        actions = [self.answer] * 4 + [self.run_one, self.run_all, self.save] * 2
        actions += [self.edit, self.answer_through_working, self.misname, self.raise_an_error]
        actions += [self.copy, self.delete, self.restart, self.change_the_id]
        for _ in range(self.chance.randint(2, STEPS)):
            self.chance.choice(actions)()


def shown_by(notebook):
    """The ID that is typed, and for each question the values that its cells give."""
    values = defaultdict(set)
    names = {"hw": SimpleNamespace(check=lambda name, value: values[name].add(value))}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "STUDENT_ID" in cell["source"]:
            student = re.search('"(.*)"', cell["source"])[1]
        elif cell["cell_type"] == "code":
            with suppress(Exception):
                exec(cell["source"], names)
    return student, {name: values[name] - {...} for name in ("sum", "product")}


def graded(file):
    scheme = Scheme(small_key())
    content = Content(slimmed(copy.deepcopy(file), show=None))
    return with_fits([score_file(HandedIn("hw.ipynb", ""), content, scheme)], scheme, [])[0]


def was_worked_rightly(answer, ids):
    """Whether the value answers this question as it appears for one of these IDs."""
    texts = (small_key().variant(answer.item, who).prompt.text for who in ids)
    return answer.value in [eval(task_in(text)) for text in texts]


@pytest.mark.slow
def test_every_sequence_is_marked_as_shown_or_held(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seen = Counter()
    for seed in range(SEQUENCES):
        player = Player(tmp_path, seed)
        player.play()
        if seed % 5:
            player.at.save()
        summary, file = player.at.run("summary"), player.at.saved()
        submission = graded(file)
        assert ("cannot be graded" in summary) == bool(submission.problem), seed
        if submission.fit:  # only the key can tell, so the last cell can only warn
            assert "If answers fit those numbers, it is held" in summary, seed
        held = len(submission.concerns) - bool(submission.fit)
        assert summary.count("The whole file will be held") == held, seed
        student, shown = shown_by(file)
        for number, answer in enumerate(submission.answers[:2], start=1):
            told = re.search(f"`{answer.item.name}`: (.*)", summary)[1]
            assert told.startswith("**will be held") == bool(answer.concern), seed
            if answer.concern or submission.concerns:
                seen[answer.concern] += 1
                continue
            values = shown[answer.item.name]
            if answer.record is None:
                assert (answer.auto, values, told) == (0, set(), "**not answered**"), seed
                continue
            assert (submission.student, {answer.value}) == (student, values), seed
            assert told.startswith(f"${answer.value:.0f}$"), seed
            assert answer.auto == 2 * was_worked_rightly(
                answer, {*IDS} - player.lost_ids | {student}
            ), seed
            on_screen = said(next(c for c in file["cells"] if c.get("id") == f"question-{number}"))
            if "Find" in on_screen:
                assert answer.auto == 2 * (eval(task_in(on_screen)) == answer.value), seed
            seen[answer.auto] += 1
    assert min(seen[0], seen[2]) > 10
    assert len(seen) >= 9, seen
