"""Each chapter's deck: what is in it, that all of it fits, and that a clicker drives it."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from condexp.homework.quick import find
from support.slides import PROJECTOR, blemishes
from support.website import CHAPTERS, ROOT, parsed, serious_findings

CHAPTER = "02-iterated-expectation"


def open_deck(visit, name, slide="", **options):
    return visit(f"../slides/{name}#/{slide}", **{"viewport": PROJECTOR, **options})


def words(tags):
    return "".join("".join(tag.get_text().split()) for tag in tags)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_deck_has_all_that_a_lecture_needs(site, name):
    page, deck = parsed(site / f"book/{name}.html"), parsed(site / f"slides/{name}.html")
    assert page.select_one(f"a[href='../slides/{name}.html']")
    shown = "article :is({}):not(details *, .no-slide, .tag_no-slide *)"
    labels = {tag["id"] for tag in page.select(shown.format(".admonition.proof, figure[id]"))}
    labels |= {tag["data-name"] for tag in page.select(shown.format(".quick-check"))}
    assert labels | {"question", "summary"} <= {slide["id"] for slide in deck.select("section")}
    assert len(deck.select("figure.chart")) == len(page.select(shown.format("figure.chart")))

    text = words(deck.select(".piece > :not(template)"))
    paragraphs = ":is(.proof-text, .admonition.proof):not(.no-slide) > p:not(.admonition-title)"
    for paragraph in page.select(shown.format(paragraphs)):
        assert words([paragraph]) in text
    assert not deck.select(".exercise, details")
    assert not re.search(r"(?i)\b(the|a|next|first|last) cell\b", deck.get_text(" "))


def test_each_paragraph_that_is_asked_for_is_shown(site):
    config = yaml.safe_load((ROOT / "_config.yml").read_bytes())
    shown = words(parsed(site / f"slides/{name}.html") for name in CHAPTERS)
    wanted = config["sphinx"]["config"]["slide_paragraphs"]
    assert [start for start in wanted if start.replace(" ", "") not in shown] == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_no_slide_overflows_or_has_small_text(visit, name):
    page = open_deck(visit, name, from_disk=True)
    assert page.locator(".role-axis-label text").count() > 0
    assert not blemishes(page)


def test_a_clicker_steps_through_a_proof(visit):
    page = open_deck(visit, CHAPTER, "thm-total-variance")
    expect(page.locator("section.present .statement").first).to_be_visible()
    last_step = page.locator("section[id^=thm-total-variance] .proved")
    presses = 0
    while not last_step.is_visible():
        page.keyboard.press("PageDown")
        presses += 1
        assert presses < 20
    assert presses >= 2
    page.keyboard.press("PageUp")
    expect(last_step).to_be_hidden()
    assert not serious_findings(page)


def test_a_vote_hides_its_answer_until_asked(visit, site):
    name = parsed(site / f"slides/{CHAPTER}.html").select_one("section.vote:has(.ballot)")["id"]
    page = open_deck(visit, CHAPTER, name)
    options = page.locator("section.present .ballot li")
    expect(options).to_have_count(1 + len(find(name).variant().mistakes))
    looks = "all => new Set(all.map(option => getComputedStyle(option).backgroundColor)).size"
    assert options.evaluate_all(looks) == 1
    expect(page.locator(".piece:visible", has_text="is right.")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.querySelector('.present .ballot .right.visible')")


def test_the_right_option_is_the_right_answer(site):
    for chapter in CHAPTERS:
        for slide in parsed(site / f"slides/{chapter}.html").select("section.vote:has(.ballot)"):
            variant = find(slide["id"]).variant()
            (right,) = slide.select(".ballot .right b")
            if variant.prompt.form.kind == "choice":
                assert right.get_text() == variant.answer
            else:
                smaller = sum(mistake.value < variant.answer for mistake in variant.mistakes)
                assert right.get_text() == "ABCDEFGH"[smaller]


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight"])
def test_a_figure_fills_its_slide_and_leaves_the_clicker_working(visit, site, key):
    slider = "section.explorer:has(input[type=range])"
    name = parsed(site / f"slides/{CHAPTER}.html").select_one(slider)["id"]
    page = open_deck(visit, CHAPTER, name)
    slide = page.locator(f"#{name}")
    assert slide.locator("svg").bounding_box()["height"] > 0.75 * PROJECTOR["height"]
    before = slide.locator(".chart-readout").inner_text()
    slide.locator("input[type=range]").first.click(position={"x": 2, "y": 20})
    expect(slide.locator(".chart-readout")).not_to_have_text(before)
    page.keyboard.press(key)
    expect(slide).to_be_hidden()
