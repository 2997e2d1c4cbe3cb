"""What a lecturer shows of a chapter. The prose between these is for the lecturer to say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from bs4 import Tag

from condexp_site.bodies import RESULTS, children, classes, title_of
from condexp_site.slides.pieces import Piece, cut, in_steps
from condexp_site.slides.prose import ABOUT_A_CELL, as_pieces, is_needed
from condexp_site.slides.votes import vote

LEFT_OUT = {"no-slide", "tag_no-slide", "exercise"}
WITHIN_A_FORMULA = re.compile(r" (?=[=<>+] )|(?<= [=<>+]) |(?<=\d,) (?=\d+\))")
TALL = 0.7  # a picture's height over its width, above which it needs the heading's room too


@dataclass
class Topic:
    """A figure, which fills a slide, or pieces, which take as many slides as they need."""

    kind: str
    heading: str
    pieces: list[Piece] = field(default_factory=list)
    figure: str = ""
    label: str = ""
    section: str = ""
    is_proved: bool = False


def box(block: Tag) -> Topic:
    number, name = title_of(block)
    heading = f'<span class="number">{number}</span> {name}' if number else name
    pieces = cut(children(block)[1:])
    if "example" in classes(block):
        return Topic("example", heading, in_steps(pieces))
    for piece in pieces:
        piece.style = "statement"
    kind = "result" if classes(block) & RESULTS else "note"
    return Topic(next(iter(classes(block) & {"definition", "warning"}), kind), heading, pieces)


def add_proof(topics: list[Topic], proof: Tag, heading: str, part: str) -> None:
    """A proof is of the last result, unless that has one: then its section must say what it is."""
    result = next((topic for topic in reversed(topics) if topic.kind == "result"), None)
    pieces = in_steps(cut(children(proof)), first=1)
    pieces[-1].style = "proved"
    if result and not result.is_proved:
        heading, result.is_proved = f"Proof of {result.heading}", True
        if result is topics[-1]:
            result.pieces += [replace(piece, heading=heading) for piece in pieces]
            return
    topics.append(Topic("proof", heading, pieces, label=str(proof.get("id", "")), section=part))


def figure_topic(figure: Tag, heading: str) -> Topic:
    label = str(figure.attrs.pop("id", ""))
    for part in figure.select("figcaption, figcaption :not(.math)"):
        for text in part.find_all(string=True, recursive=False):
            text.replace_with(WITHIN_A_FORMULA.sub("\N{NO-BREAK SPACE}", text))
    if "chart" in classes(figure):
        return Topic("explorer headless", "", figure=str(figure), label=label or "interactive")
    picture = figure.select_one("img.picture")
    if picture and int(str(picture["height"])) > TALL * int(str(picture["width"])):
        return Topic("picture headless", "", figure=str(figure), label=label)
    return Topic("picture", heading, figure=str(figure), label=label)


def topic_of(block: Tag, heading: str) -> Topic | None:
    if check := block.select_one(".quick-check[data-name]"):
        name = str(check["data-name"])
        return Topic("vote", "Quick check", vote(name), label=name)
    if figure := block if block.name == "figure" else block.find("figure"):
        return figure_topic(figure, heading)
    if "admonition" in classes(block):
        return box(block)
    if "tag_slide" in classes(block):
        return Topic("cell", heading, in_steps(cut([block])))
    if block.css.match(".cell:has(table):has(+ .example)"):  # the example will work from it
        return Topic("cell", heading, cut(block.select("table")))
    return None


def add_prose(topics: list[Topic], paragraph: Tag, heading: str, part: str) -> None:
    if not (topics and topics[-1].kind == "prose" and topics[-1].heading == heading):
        topics.append(Topic("prose", heading, label=str(paragraph.get("id", "")), section=part))
    topics[-1].pieces = in_steps(topics[-1].pieces + as_pieces(paragraph))


def opening(blocks: list[Tag]) -> Iterator[tuple[Tag, Topic]]:
    """The question that a chapter starts with, and its list of aims, each by its first block."""
    question = list(takewhile(lambda tag: tag.name == "p" or "equation" in classes(tag), blocks))
    aims = next((block for block in blocks if block.name == "ul"), None)
    lead_in = aims.find_previous_siblings("p", limit=1) if aims else []
    question = [block for block in question if block not in lead_in]
    if question:
        yield question[0], Topic("prose", "The question", cut(question), label="question")
    if aims:
        pieces = cut(lead_in, ABOUT_A_CELL) + [replace(aim, is_joined=True) for aim in cut([aims])]
        yield aims, Topic("prose", "In this chapter", pieces, label="aims")


def add_section(topics: list[Topic], section: Tag, part: str, wanted: tuple[str, ...]) -> None:
    title = section.select("h1, h2, h3, h4, h5, h6")[0]
    heading = title.decode_contents().replace(" *", "&nbsp;*")
    part = heading if title.name == "h2" else part
    blocks = [block for block in children(section) if block is not title and block.name != "span"]
    if heading == "Summary":
        pieces = in_steps(cut(block for block in blocks if not classes(block) & LEFT_OUT))
        topics.append(Topic("prose", heading, pieces, label=str(section["id"]), section=part))
        return
    special = {id(block): topic for block, topic in opening(blocks) if title.name == "h1"}
    for block in blocks:
        if block.name == "details" or classes(block) & LEFT_OUT:
            continue
        if block.name == "section":
            add_section(topics, block, part, wanted)
        elif "proof-text" in classes(block):
            add_proof(topics, block, heading, part)
        elif topic := special.get(id(block)) or topic_of(block, heading):
            topic.section, topic.label = part, topic.label or str(block.get("id", ""))
            topics.append(topic)
        elif block.name == "p" and is_needed(block, wanted):
            add_prose(topics, block, heading, part)


def topics_of(body: Tag, wanted: tuple[str, ...]) -> list[Topic]:
    """``wanted`` are the opening words of any paragraphs of prose that are to be shown too."""
    topics: list[Topic] = []
    for section in body.find_all("section", recursive=False):
        add_section(topics, section, "", wanted)
    taken = {"", "title"}
    for number, topic in enumerate(topics, start=1):
        if topic.label in taken:
            topic.label = f"topic-{number}"
        taken.add(topic.label)
    return topics
