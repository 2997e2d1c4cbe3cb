"""Which questions an assignment or an exam has, and what each is worth."""

import runpy
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from condexp.homework import bank
from condexp.homework.questions.question import Question, check_points, questions_among


def label(text: str | None, what: str) -> str:
    """A course's name or a title, on one line."""
    if text is None:
        raise ValueError(f'give the {what}, like --{what} "STAT 210, autumn"')
    tidied = " ".join(text.split())
    if not tidied or not tidied.isprintable():
        raise ValueError(f"the {what} must be some visible text, not {text!r}")
    return tidied


def from_set(set_name: str | None, untitled: str, practice: bool = False) -> tuple[str, list[str]]:
    """A set's title and its own choice of questions. With no set there are none."""
    if set_name is None:
        return untitled, []
    chosen = bank.find_set(set_name)
    return chosen.title, [q.name for q in (chosen.practice if practice else chosen.assigned)]


def chosen_names(
    names: Sequence[str], own: Mapping[str, Question], points: Mapping[str, float]
) -> list[str]:
    """``names``, and after them those of the instructor's own questions that they leave out."""
    names = [*names, *(name for name in own if name not in names)]
    if not names:
        raise ValueError("give at least one question: a set, --questions or --private")
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise ValueError(f"each question can be set once, but these repeat: {', '.join(repeated)}")
    for name, worth in points.items():
        if name not in names:
            raise ValueError(f"points were given for {name!r}, which is not in: {', '.join(names)}")
        check_points(name, worth)
    return names


def private_questions(path: str | Path | None, allowed: Sequence[str] = ()) -> dict[str, Question]:
    """The questions in an instructor's file. Only those ``allowed`` may have a name in the bank."""
    if path is None:
        return {}
    if not Path(path).is_file():
        raise FileNotFoundError(f"there is no file of private questions at {path}")
    taken = {name for name, _ in bank.every_revision()} - set(allowed)
    with blaming(path):
        found = questions_among(runpy.run_path(str(path)).values())
    if not found:
        raise ValueError(f"{path} defines no question: put @question(...) above each function")
    own: dict[str, Question] = {}
    for question in found:
        if question.name in own or question.name in taken:
            raise ValueError(f"{path}: another question is already named {question.name!r}")
        own[question.name] = question
    return own


@contextmanager
def blaming(path: str | Path | None) -> Iterator[None]:
    """Report a fault in an instructor's own file by its line, and not by a traceback."""
    try:
        yield
    except Exception as error:
        if path is None:
            raise
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f"{path}, line {lines[-1]}" if lines else str(path)
        raise ValueError(f"{where}: {type(error).__name__}: {error}") from error
