"""The prose that slides cannot do without, because the statements use its formulas and words."""

import re
from itertools import takewhile

from bs4 import Tag

from condexp_site.slides.pieces import Piece, cut

LASTING_NOTATION = re.compile(r'\b(?:Write|We write) <span class="math">.*?</span>.{0,12} for ')
SET_UP = re.compile(
    r'\b(?:Let|Put|Define|Call) <span class="math">|\w <strong>|\b(?:[Aa]n?|the) <em>'
)
ABOUT_A_CELL = re.compile(r"\b(?:[Tt]he|[Ii]n a) (?:next |last |chapter’s first )?cell\b")


def goes_on(block: Tag) -> bool:
    """Whether the block finishes what the one before it began, or draws its conclusion."""
    return block.css.match(".equation, .equation + p, ol, ul, .pst-scrollable-table-container")


def with_what_follows(paragraph: Tag) -> list[Tag]:
    return [paragraph, *takewhile(goes_on, paragraph.find_next_siblings())]


def as_pieces(paragraph: Tag) -> list[Piece]:
    """The passage, less any sentence about a code cell, which the slides do not show."""
    return cut(with_what_follows(paragraph), leave_out=ABOUT_A_CELL)


def is_needed(paragraph: Tag, wanted: tuple[str, ...]) -> bool:
    """Whether it is asked for, leads to a formula, brings in notation or sets up a statement."""
    if goes_on(paragraph):
        return False  # it is shown, or not, with its beginning
    if " ".join(paragraph.get_text().split()).startswith(wanted):
        return True
    passage = with_what_follows(paragraph)
    if any(block.css.match(".equation") for block in passage):
        return True
    following = passage[-1].find_next_sibling()
    if following and following.name == "p" and following.get_text().startswith(("And ", "But ")):
        return is_needed(following, wanted)  # which makes no sense alone
    markup = "".join(map(str, passage)).replace("\n", " ")
    is_before_statement = passage[-1].css.match(":has(+ .admonition.proof)")
    is_set_up = is_before_statement and (len(passage) > 1 or SET_UP.search(markup))
    return bool(is_set_up or LASTING_NOTATION.search(markup))
