"""Cut a block of the book into the smallest parts between which a slide may end."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bs4 import Tag

from condexp_site.bodies import children, classes
from condexp_site.maths import MARKED, SYMBOL

SHORT_PARAGRAPH = 220  # characters: about three lines of a slide
SHORT_FORMULA = 64
ROWS_TOGETHER = 8
END_OF_SENTENCE = re.compile(r"(?<=[.?])(?<!\b[A-Z]\.)(?<!Fig\.)(?<!al\.)(?<!\.[a-z]\.)\s+")
MID_SENTENCE = re.compile(r"<p[^>]*>\s*[a-z(]")
CHAIN = re.compile(
    r'<span class="math">\\\[\s*\\begin\{aligned\}(?P<rows>[^<]*)\\end\{aligned\}\s*\\\]</span>'
)
NEW_ROW = re.compile(r"\\\\(?:\[\w+\])?\s*")
ALIGNMENT = re.compile(r"(?:\{\}\s*)?&\s*(?:\\q?quad\b)?")
CONTINUATION = re.compile(
    r"&\s*(?:\\q?quad\s*)?(?:\{\}\s*)?(?:[-+=<>]|\\(?:[lg]eq?|approx|times)\b)"
)


@dataclass
class Piece:
    """``is_joined`` to the piece before, it shows with it, and on the same slide if there is room.

    The pieces of one ``step`` appear together; step 0 is there from the start. A slide that
    begins with this piece takes its ``heading``, if it has one.
    """

    html: str
    is_joined: bool = False
    style: str = ""
    step: int = 0
    heading: str = ""


def length(markup: str) -> int:
    """About how many characters this takes up, once its formulas are typeset."""
    spelt = MARKED.sub(
        lambda match: "x" * len(SYMBOL.findall(match["display"] or match["inline"])), markup
    )
    return len(html.unescape(re.sub("<[^>]*>", "", spelt)))


def sentences(paragraph: Tag) -> list[str]:
    found = [""]
    for part in paragraph.children:
        if isinstance(part, Tag):
            found[-1] += str(part)
        else:
            first, *others = END_OF_SENTENCE.split(html.escape(part.get_text(), quote=False))
            found[-1] += first
            found += others
    return [sentence for sentence in found if sentence.strip()]


def short_paragraphs(paragraph: Tag, leave_out: re.Pattern[str] | None) -> list[str]:
    groups: list[str] = []
    for sentence in sentences(paragraph):
        if leave_out and leave_out.search(" ".join(sentence.split())):
            continue
        if groups and length(f"{groups[-1]} {sentence}") <= SHORT_PARAGRAPH:
            groups[-1] += f" {sentence}"
        else:
            groups.append(sentence)
    return [f"<p>{group}</p>" for group in groups]


def list_items(block: Tag) -> Iterator[Piece]:
    for number, item in enumerate(children(block), start=int(str(block.get("start", "1")))):
        has_blocks = item.select_one(":scope > p")
        parts = cut(children(item)) if has_blocks else [Piece(item.decode_contents())]
        for piece in parts:
            marker = "" if piece is parts[0] else ' class="unmarked"'
            piece.html = (
                f"<{block.name}><li value={number}{marker}>{piece.html}</li></{block.name}>"
            )
            piece.is_joined = piece is not parts[0]
        yield from parts


def on_one_line(chain: re.Match[str]) -> str:
    """Undo the line breaks that fit a short chain of equalities to a phone."""
    first, *others = NEW_ROW.split(html.unescape(chain["rows"]).strip())
    is_one_chain = all(CONTINUATION.match(row) for row in others)
    if not is_one_chain or re.search(r"&amp;&amp;|\\begin", chain["rows"]):
        return chain[0]
    tex = " ".join(ALIGNMENT.sub("", row) for row in (first, *others))
    line = rf'<span class="math">\[{html.escape(tex)}\]</span>'
    return line if length(line) <= SHORT_FORMULA else chain[0]


def short_tables(table: Tag) -> Iterator[Piece]:
    head = "".join(map(str, table.select("caption, thead")))
    rows = [str(row) for row in table.select("tr") if not row.find_parent("thead")]
    for start in range(0, len(rows), ROWS_TOGETHER):
        body = "".join(rows[start : start + ROWS_TOGETHER])
        yield Piece(f"<table>{head}<tbody>{body}</tbody></table>", is_joined=start == 0)


def cut(blocks: Iterable[Tag], leave_out: re.Pattern[str] | None = None) -> list[Piece]:
    """A paragraph loses any sentence in which ``leave_out`` is found."""
    pieces: list[Piece] = []
    for block in blocks:
        if block.name == "details" or not (block.get_text(strip=True) or block.find("img")):
            continue
        if block.name == "p":
            short = short_paragraphs(block, leave_out)
            pieces += [Piece(p, bool(MID_SENTENCE.match(p))) for p in short]
        elif block.name in ("ol", "ul"):
            pieces += list_items(block)
        elif block.name == "table":
            pieces += short_tables(block)
        elif classes(block) & {"equation", "math"} or block.name == "pre":
            pieces.append(Piece(CHAIN.sub(on_one_line, str(block)), is_joined=True))
        elif block.name == "div" and "highlight" not in classes(block) and children(block):
            pieces += cut(children(block))
        else:
            pieces.append(Piece(str(block)))
    return pieces


def in_steps(pieces: list[Piece], first: int = 0) -> list[Piece]:
    """Number the pieces so that each appears in turn, with whatever is joined to it."""
    step = first
    for piece in pieces:
        step += piece is not pieces[0] and not piece.is_joined
        piece.step = step
    return pieces
