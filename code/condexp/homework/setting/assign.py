"""Setting an assignment: drawing its variants, and writing its notebook and its key."""

import hashlib
import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from condexp.homework import bank
from condexp.homework.questions import pools
from condexp.homework.questions.question import Question
from condexp.homework.setting.choosing import (
    blaming,
    chosen_names,
    from_set,
    label,
    private_questions,
)
from condexp.homework.setting.files import write_new
from condexp.homework.setting.key import Item, Key
from condexp.homework.setting.notebooks import as_bytes, packed_prompts, posted_notebook
from condexp.homework.setting.solutions import check_code
from condexp.homework.student import cells

LARGEST_NOTEBOOK = 1_000_000
SMALLEST_POOL = 30


def assign(set_name: str | None = None, *, output: str | Path, **options: Any) -> Key:
    """Write the notebook ``output`` and, beside it, its key. No existing file is replaced.

    The other arguments are those of `make_key`.
    """
    output = Path(output)
    if output.suffix.lower() != ".ipynb":
        raise ValueError(f"the notebook's name must end in .ipynb, and {output} does not")
    key = make_key(set_name, **options)
    stored = f"{json.dumps(key.to_json(), indent=1)}\n".encode()
    write_new({output.with_suffix(".key"): stored, output: as_bytes(posted_notebook(key))})
    return key


def make_key(
    set_name: str | None = None,
    course: str | None = None,
    name: str | None = None,
    questions: Sequence[str] | None = None,
    points: Mapping[str, float] | None = None,
    private: str | Path | None = None,
    practice: bool = False,
    book: str = "",
    like: Key | None = None,
) -> Key:
    """The key of an assignment. Unless it is practice, each call gives new numbers.

    ``name`` is its title. ``questions`` picks and orders questions from any set, in place of this
    set's own choice. Every question in the file ``private`` is set, at the end unless ``questions``
    places it. ``book`` is the address of the book's site. With ``like`` it is that assignment
    again, with the same identity and numbers, and with whatever else is not given anew.
    """
    before = {item.name: item for item in like.items} if like else {}
    own = private_questions(private, [name for name, item in before.items() if item.private])
    title, default = from_set(set_name, "Homework", practice)
    if questions is None:
        questions = list(before) or default
    names = chosen_names(questions, own, points or {})
    if like is None:
        key = _new_identity(course, name, title, practice, names)
    elif set_name or (course or like.course) != like.course or practice > like.practice:
        raise ValueError("--like takes the set, the course and --practice from its key: omit them")
    else:
        key = like
    items = []
    for chosen in names:
        with blaming(private if chosen in own else None):
            item = _item(chosen, own.get(chosen), before.get(chosen), key)
        items.append(replace(item, points=(points or {}).get(chosen, item.points)))
    title = key.title if name is None else label(name, "name")
    return _small_enough(replace(key, title=title, book=book or key.book, items=items), before)


def what_was_mended(old: Key, new: Key) -> str:
    """For the instructor, who may have left out a file or a question."""
    before, after = ({item.name: item for item in key.items} for key in (old, new))
    kept = [name for name in after if name in before]
    changes = {
        "Mended": [name for name in kept if after[name].pool != before[name].pool],
        "New points for": [name for name in kept if after[name].points != before[name].points],
        "Added, so that old notebooks are held": [name for name in after if name not in before],
        "Removed": [name for name in before if name not in after],
    }
    lines = [f"{change}: {', '.join(names)}." for change, names in changes.items() if names]
    return "\n".join(lines) or (
        "No question has changed. To mend your own, give their file with --private; "
        "to change points, use --points."
    )


def _new_identity(
    course: str | None, name: str | None, title: str, practice: bool, names: Sequence[str]
) -> Key:
    title = title if name is None else label(name, "name")
    # Practice is drawn from the bank by ID, so the same command can make it again.
    secret = "" if practice else secrets.token_hex(16)
    tag = hashlib.sha256(json.dumps([secret, names]).encode()).hexdigest()[:8]
    return Key(label(course, "course"), f"{title} #{tag}", title, practice, "", [], secret)


def _item(name: str, own: Question | None, before: Item | None, key: Key) -> Item:
    """A question as it is set now, which remembers how it was set ``before``."""
    if before and before.private and not own:
        return before
    question = own or bank.find(name, before.revision if before else None)
    points = before.points if before else question.points
    item = Item(name, question.revision, question.title, points, private=own is not None)
    if not (own or key.secret):
        return item
    size = len(before.variants) if before else None
    pool = pools.make_pool(question, key.secret or key.assignment, size)
    if len({(v.prompt.form.tag, cells.answer_cell(1, name, v.prompt)) for v in pool}) > 1:
        raise ValueError(f"every variant of {name} must ask for the same kind of answer")
    if own:
        check_code(name, pool[0])
    packed = pools.pack(pool)
    earlier = [old for old in (before.pool, *before.earlier) if old != packed] if before else []
    return replace(item, pool=packed, earlier=earlier)


def _small_enough(key: Key, before: Mapping[str, Item]) -> Key:
    """Halve the heaviest new pool until the notebook is light enough to post."""
    while len(as_bytes(posted_notebook(key))) >= LARGEST_NOTEBOOK:
        weighed = sorted(key.items, key=lambda item: -len(packed_prompts(item)))
        spare = (i for i in weighed if i.pool and len(i.variants) >= 2 * SMALLEST_POOL)
        heaviest = next((item for item in spare if item.name not in before), None)
        if heaviest is None:
            raise ValueError(
                f"the notebook would be over 1 MB, most of all because of {weighed[0].name}: "
                "give it a smaller sample, or set fewer questions"
            )
        halved = pools.pack(heaviest.variants[: len(heaviest.variants) // 2])
        items = [replace(i, pool=halved) if i is heaviest else i for i in key.items]
        key = replace(key, items=items)
    return key
