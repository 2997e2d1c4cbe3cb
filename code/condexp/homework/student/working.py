"""Which cells an answer draws on, found by reading code and never by running it.

A check asks this of the cells in the order in which they were run, and the grader of the cells in
the order of the file. If the two differ, the file does not show how the recorded answer came about.
"""

import ast
import re
import textwrap
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from condexp.homework.student import cells
from condexp.homework.student.records import source_digest

LONGEST_CELL = 50_000
_TIMING = re.compile(r"(?<![^\s=])%time +")
_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Step(NamedTuple):
    """A statement of a ``cell``, with the variables that it sets or changes and those it needs."""

    cell: str
    statement: ast.stmt
    sets: set[str]
    needs: set[str]

    @property
    def sample(self) -> str:
        """The question whose sample this loads, or ""."""
        match self.statement:
            case ast.Assign(
                value=ast.Call(ast.Attribute(ast.Name("hw"), "data"), [ast.Constant(of)])
            ):
                return str(of)
        return ""

    @property
    def is_working(self) -> bool:
        """A module or a sample is the same wherever it is loaded, so loading it is no working."""
        is_import = isinstance(self.statement, ast.Import | ast.ImportFrom)
        return bool(self.sets) and not (is_import or self.sample)

    @property
    def defines_function(self) -> bool:
        value = self.statement.value if isinstance(self.statement, ast.Assign) else self.statement
        return isinstance(value, (*_DEFINITIONS, ast.Lambda))


def working_of(source: str, before: Sequence[str]) -> list[str]:
    """The digests of the cells, among those ``before``, that this one draws on."""
    used = {step.cell for step in steps_behind(source, before) if step.is_working}
    return sorted(set(map(source_digest, used)))


def steps_behind(source: str, before: Sequence[str]) -> list[Step]:
    """The statements of the cells ``before`` that this cell needs, directly or not."""
    earlier = [step for cell in before for step in steps_in(cell)]
    steps = [*earlier, *steps_in(source)]
    setters = defaultdict(list)
    for place, step in enumerate(steps):
        for name in step.sets:
            setters[name].append(place)
    # Each statement is paired with the place where it takes effect. For a function that is where
    # it is called, since only then does it look up its variables.
    own = range(len(earlier), len(steps))
    waiting = [(place, place) for place in own if not steps[place].defines_function]
    seen = set(waiting)
    while waiting:
        place, when = waiting.pop()
        for name in steps[place].needs:
            if count := bisect_left(setters[name], when):
                setter = setters[name][count - 1]
                use = (setter, when if steps[setter].defines_function else setter)
                if use not in seen:
                    seen.add(use)
                    waiting.append(use)
    return [steps[place] for place in sorted({place for place, _ in seen}) if place < len(earlier)]


def refuse_leftovers(name: str, source: str, before: Sequence[str]) -> None:
    """Refuse a value that is left over from an answer cell, or another question's sample."""
    checks = cells.checks_in(source)
    variable, own = checks.get(name), steps_in(source)
    is_unset = all(variable not in step.sets - step.needs for step in own)
    for step in [*steps_behind(source, before), *own]:
        if step.sample not in ("", name, *checks):
            raise ValueError(f"`{min(step.sets)}` is another question's sample: use this one's own")
        if variable in step.sets and is_unset and cells.checks_in(step.cell):
            raise ValueError(
                f"this cell does not set `{variable}`, whose value is left over from an "
                f"earlier answer. Write `{variable} = ` before your answer"
            )


def is_draft_of(draft: str, source: str) -> bool:
    """Whether all the working of ``draft`` is also in ``source``."""
    kept = {ast.dump(step.statement) for step in steps_in(source)}
    return all(ast.dump(step.statement) in kept for step in steps_in(draft) if step.is_working)


def steps_in(source: str) -> list[Step]:
    """The first cell is left out: it is the same for every answer."""
    if len(source) > LONGEST_CELL or cells.typed_id(source) is not None:
        return []
    return _steps_in(source)


@lru_cache(maxsize=512)
def _steps_in(source: str) -> list[Step]:
    python = _MAGIC.sub(r"\1pass", _TIMING.sub("", textwrap.dedent(source)))
    try:
        with warnings.catch_warnings(action="ignore"):
            steps = [Step(source, each, set(), set()) for each in ast.parse(python).body]
        for step in steps:
            _visit(step.statement, step.sets, step.needs)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return steps


def _visit(node: ast.AST, sets: set[str], needs: set[str]) -> None:
    """Follow a piece of code in the order in which it runs."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, _SCOPES):
        if isinstance(node, _DEFINITIONS):
            sets.add(node.name)
        sets = sets | {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
        children.sort(key=lambda child: not isinstance(child, ast.comprehension))
    elif isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr):
        children.reverse()
    elif isinstance(node, ast.alias):
        sets.add((node.asname or node.name).partition(".")[0])
    elif isinstance(node, ast.Name):
        if isinstance(node.ctx, ast.Store):
            sets.add(node.id)
        elif node.id not in sets:
            needs.add(node.id)
    changed = _changed_in_place(node)
    if changed and changed not in sets:
        needs.add(changed)
    for child in children:
        _visit(child, sets, needs)
    if changed:
        sets.add(changed)


def _changed_in_place(node: ast.AST) -> str:
    """The ``b`` of ``b += 1``, ``b[0] = 1``, ``b.append(1)`` and the like, or else ""."""
    match node:
        case ast.AugAssign(target=target):
            node = target
        case ast.Call(ast.Attribute(target, "append" | "extend" | "update"), [_]):
            node = target
        case ast.Call(func=target, keywords=named) if any(k.arg == "inplace" for k in named):
            node = target
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            pass
        case _:
            return ""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
