"""The student's side: the object ``hw`` that the first cell of an assignment makes."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any

from condexp.homework import bank
from condexp.homework.formats import check_format
from condexp.homework.ids import student_id
from condexp.homework.questions import pools
from condexp.homework.questions.forms import Blank
from condexp.homework.questions.values import FormError
from condexp.homework.questions.variants import Prompt, Variant
from condexp.homework.student import cells, replies, summary
from condexp.homework.student.doubts import Doubt
from condexp.homework.student.kernel import notebooks_in, publish, show, this_kernel
from condexp.homework.student.memory import Memory, fingerprint
from condexp.homework.student.paper import Paper, assignment_id
from condexp.homework.student.records import (
    AnswerRecord,
    OpeningRecord,
    ShownRecord,
    source_digest,
)
from condexp.homework.student.working import refuse_leftovers, working_of


def _never_raising(method: Callable[..., Any]) -> Callable[..., Any]:
    """Show what went wrong and carry on, so that Run All always reaches the last cell."""

    @wraps(method)
    def guarded(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception as error:
            show(f"**Nothing was recorded:** {str(error).rstrip('.')}.")
            return None

    return guarded


class Homework:
    """One student's questions, and the checks that record their answers.

    ``questions`` gives a revision for each question that is drawn from the bank by ID, as in
    practice. Any other question gets its prompts from the cell that shows it.
    """

    def __init__(
        self,
        student: str,
        *,
        course: str,
        name: str,
        questions: Mapping[str, int | str | None],
        format: int,
        practice: bool = False,
        book: str = "",
    ) -> None:
        check_format(format, "this notebook")
        self._revisions = {q: given for q, given in questions.items() if isinstance(given, int)}
        self._practice, self._book = practice, book
        written = [q for q, given in questions.items() if self._is_written(q, given)]
        self._paper = Paper(assignment_id(course, name, practice), list(questions), written)
        self._kernel = this_kernel()
        self._kernel.warns_of_errors = not practice
        self._memory = self._remembered()
        self._prompts: dict[tuple[str, str], Prompt] = {}
        self._states: dict[str, str] = {}
        self._last_time = 0.0
        self._run = "" if practice else secrets.token_hex(4)
        try:
            self._student = student_id(student)
        except ValueError as error:
            self._student = ""
            show(f"**Your questions cannot be made, because {error}.** Then run all cells again.")
            return
        greeting = replies.greeting(self._student, self._memory.student)
        opening = OpeningRecord(
            **self._now(), questions=list(questions), earlier=self._memory.given, run=self._run
        )
        publish(opening.output(greeting))
        self._memory.student = self._student
        self._memory.given.setdefault(self._student, {})

    @_never_raising
    def show(self, name: str, prompts: str = "") -> None:
        """Show a question with this student's numbers."""
        if not self._student:
            show("*This question appears once you have put your ID in the first cell.*")
            return
        if prompts:
            self._memory.prompts[name] = prompts
            self._prompts.pop((name, self._student), None)
        prompt = self._prompt(name, self._student)
        self._memory.shown[name] = self._student
        if prompt.data is not None:  # for working that stands above the answer cell
            number = self._paper.questions.index(name) + 1
            self._kernel.variables[cells.sample_variable(number)] = self.data(name)
        record = ShownRecord(**self._now(), question=name, stamp=prompt.stamp)
        publish(record.output(replies.question(prompt, self._student)))

    @_never_raising
    def data(self, name: str) -> Any:
        """This student's sample for a question, as a new DataFrame."""
        import pandas as pd

        return pd.DataFrame(self._prompt(name, self._student).data) if self._student else None

    @_never_raising
    def check(self, name: str, answer: Any) -> None:
        """Record an answer in this cell's output, and comment on it."""
        prompt = self._prompt(name, self._student)
        self._states.pop(name, None)
        refuse_leftovers(name, self._kernel.running, self._kernel.history)
        try:
            value, problem = prompt.form.read(answer), ""
        except Blank:
            show("*Not answered yet.*")
            return
        except FormError as error:
            value, problem = None, str(error)
        record = self._record_of(name, prompt, value, problem)
        if problem:
            reply = replies.to_wrong_form(problem)
        elif self._practice and name in self._revisions:
            reply = replies.with_verdict(name, self._variant(name), value, self._book)
        else:
            reply = replies.to_form(prompt.form, value, self._practice)
        if remark := prompt.form.remark_on_code(answer):
            reply = reply._replace(text=f"{reply.text}\n\n{remark}")
        if self._memory.shown.get(name, self._student) != self._student:
            reply = reply.warning_of(Doubt.OTHER_NUMBERS_SHOWN)
        elif record.carried:
            reply = reply.warning_of(Doubt.CARRIED_OVER)
        self._memory.note(record)
        self._states[name] = reply.state
        publish(record.output(reply.text))

    @_never_raising
    def solution(self, name: str) -> None:
        """In practice, show a question's worked solution."""
        self._prompt(name, self._student)
        if self._practice and name in self._revisions:
            show(replies.solution(self._variant(name)))
        else:
            show("This question's solution comes with your feedback.")

    @_never_raising
    def summary(self) -> None:
        """Show what the grader will find in the saved file or, in practice, the verdicts so far."""
        self._require_id()
        states = {name: self._states.get(name) for name in self._paper.questions}
        if self._practice:
            show(summary.of_practice(states))
        elif saved := summary.find_saved(self._kernel, self._paper, self._run):
            self._memory.learn_prompts(saved.notebook)
            show(summary.of_file(saved, self._paper, self._prompt))
        else:
            show(summary.without_file(states))

    def _remembered(self) -> Memory:
        """In practice a new ID is the way to new numbers, so nothing is kept."""
        if self._practice:
            return Memory()
        memory = self._kernel.memory.setdefault(self._paper.assignment, Memory())
        if not memory.student:
            for _, notebook in notebooks_in(self._kernel.named_file()):
                memory.learn(notebook, self._paper)
        return memory

    def _is_written(self, name: str, given: int | str | None) -> bool:
        if name in self._revisions:
            return bank.find(name, self._revisions[name]).variant().prompt.form.by_person
        return given == cells.WRITTEN

    def _require_id(self) -> None:
        if not self._student:
            raise ValueError("put your ID in the first cell, and run all cells again")

    def _variant(self, name: str, student: str = "") -> Variant:
        question = bank.find(name, self._revisions[name])
        return question.variant(self._paper.assignment, student or self._student)

    def _prompt(self, name: str, student: str) -> Prompt:
        self._require_id()
        if not isinstance(name, str) or name not in self._paper.questions:
            names = ", ".join(self._paper.questions)
            raise ValueError(f"the question's name must be one of {names}")
        if (name, student) not in self._prompts:
            if name in self._revisions:
                prompt = self._variant(name, student).prompt
            elif packed := self._memory.prompts.get(name):
                stored = pools.pick(pools.unpack(packed), self._paper.assignment, student, name)
                prompt = Prompt.from_json(stored)
            else:
                raise ValueError("run the cell that shows this question, then this one again")
            self._prompts[name, student] = prompt
        return self._prompts[name, student]

    def _record_of(self, name: str, prompt: Prompt, value: Any, problem: str) -> AnswerRecord:
        source = self._kernel.running
        record = AnswerRecord(
            **self._now(),
            question=name,
            stamp=prompt.stamp,
            value=value,
            problem=problem,
            source=source and source_digest(source),
            working=working_of(source, self._kernel.history),
        )
        return replace(record, carried=self._was_for_other_numbers(record, prompt))

    def _was_for_other_numbers(self, record: AnswerRecord, prompt: Prompt) -> bool:
        # Code that is given its numbers, as a sample or as arguments, may rightly stay the same.
        reads_its_numbers = prompt.data is not None or not prompt.form.on_paper
        now = fingerprint(record) if reads_its_numbers else fingerprint(record).split()[0]
        return bool(record.source) and any(
            answers.get(record.question, "").startswith(now)
            and self._prompt(record.question, other) != prompt
            for other, answers in self._memory.given.items()
        )

    def _now(self) -> dict[str, Any]:
        # Some clocks tick only every 16 ms, and the later of two checks must still win.
        self._last_time = max(time.time(), self._last_time + 1e-3)
        return {
            "assignment": self._paper.assignment,
            "student": self._student,
            "time": self._last_time,
        }
