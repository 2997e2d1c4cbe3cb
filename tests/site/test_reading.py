"""Reading the site: the theme's controls, links, figures and folds."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from support.website import DESKTOP, PHONE, wake_charts

CHAPTER = "05-gaussian-regression"


def test_the_root_leads_to_the_front_page(visit):
    page = visit("../index")
    page.wait_for_url("**/book/index.html")
    expect(page.locator("h1")).to_be_visible()


def test_everything_works_from_a_folder_on_disk(visit):
    page = visit(CHAPTER, from_disk=True)
    assert wake_charts(page)
    fonts = page.evaluate("document.fonts.load('1em KaTeX_Main')")
    assert len(fonts) == 1


def test_a_still_picture_stands_in_on_paper(visit):
    page = visit(CHAPTER)
    chart = wake_charts(page)[0]
    page.emulate_media(media="print")
    expect(chart.locator("img")).to_be_visible()
    expect(chart.locator("svg")).to_be_hidden()


def test_reading_without_javascript(visit):
    page = visit(CHAPTER, java_script_enabled=False)
    expect(page.locator("figure.chart img").first).to_be_visible()
    expect(page.locator(".katex-html").first).to_be_visible()
    for name in (".exercise details", "details.solution:has(.cell)", ".quick-check details"):
        fold = page.locator(name).first
        content = fold.locator("> :last-child")
        expect(content).to_be_hidden()
        fold.locator("> summary").press("Enter")
        expect(content).to_be_visible()
    expect(page.locator("article button:visible")).to_have_count(0)


def test_every_icon_has_a_glyph(site, visit):
    css = (site / "_static/book.css").read_text(encoding="utf-8")
    font = TTFont(BytesIO(b64decode(re.search(r"font/woff2;base64,([^)]*)", css)[1])))
    icons = visit(CHAPTER).eval_on_selector_all(
        "[class*='fa-']", "all => all.map(icon => getComputedStyle(icon, '::before').content)"
    )
    assert len(icons) > 10
    assert {ord(icon.strip('"')) for icon in icons} <= set(font.getBestCmap())


def test_a_character_that_the_book_lacks_brings_the_whole_font(visit):
    page = visit(CHAPTER)
    assert not [url for url in page.requested if url.endswith("AMS-Regular.woff2")]
    page.evaluate("document.fonts.load('1em KaTeX_AMS', '\N{ALEF SYMBOL}\N{BET SYMBOL}')")
    assert [url for url in page.requested if url.endswith("AMS-Regular.woff2")]


def test_the_desktop_controls(visit):
    page = visit(CHAPTER, permissions=["clipboard-read", "clipboard-write"])
    page.locator(".theme-switch-button").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.locator(".primary-toggle").click()
    expect(page.locator("#pst-primary-sidebar")).not_to_be_in_viewport()

    page.get_by_label("Download this page").click()
    expect(page.locator(".btn-download-source-button")).to_be_visible()
    page.keyboard.press("Escape")

    page.locator(".btn-fullscreen-button").click()
    page.wait_for_function("document.fullscreenElement")

    page.locator("details.imports summary").click()
    page.locator(".copybtn").first.click()
    assert "import " in page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize(
    ("side", "link"), [("primary", "The matrix case"), ("secondary", "Exercises")]
)
def test_the_phone_menus(visit, side, link):
    page = visit(CHAPTER, viewport=PHONE, has_touch=True)
    page.locator(f".{side}-toggle").tap()
    page.locator("dialog[open]").get_by_role("link", name=link).tap()
    expect(page.locator("article").get_by_role("heading", name=link).first).to_be_in_viewport()
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_nothing_floats_over_the_text_of_a_phone(visit):
    page = visit(CHAPTER, viewport=PHONE)
    for top in (5000, 4000):
        page.evaluate(f"scrollTo(0, {top}); new Promise(requestAnimationFrame)")
    covered = """() => Array.from({length: 60}, (_, row) => 100 + 10 * row)
        .filter(y => !document.elementFromPoint(innerWidth / 2, y).closest("article"))"""
    assert not page.evaluate(covered)


def test_a_control_works_from_the_moment_that_it_shows(chromium, site_url):
    with chromium.new_context(viewport=DESKTOP) as context:
        page, held = context.new_page(), []
        page.route("**/documentation_options.js", lambda route: held.append(route))
        with page.expect_request("**/documentation_options.js"):
            page.goto(f"{site_url}book/{CHAPTER}.html", wait_until="commit")
        page.locator(".primary-toggle").click()
        page.keyboard.press("Control+k")
        expect(page.locator("html.started")).to_have_count(0)
        held[0].continue_()
        expect(page.locator("#pst-primary-sidebar")).not_to_be_in_viewport()
        expect(page.get_by_role("searchbox")).to_be_focused()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_a_link_to_a_result_lands_on_it(visit, viewport):
    page = visit("summary", viewport=viewport)
    page.locator("article a[href$='#thm-total-variance']").first.click()
    page.wait_for_url("**#thm-total-variance")
    page.locator("html.started").wait_for()
    assert 40 < page.locator("#thm-total-variance").bounding_box()["y"] < 200


@pytest.mark.parametrize("gesture", ["click", "tap"])
def test_mouse_and_touch_move_a_slider(visit, gesture):
    chart = visit(CHAPTER, viewport=PHONE, has_touch=True).locator("figure:has([name=rho])").first
    slider = chart.locator("[name=rho]")
    getattr(slider, gesture)(position={"x": 2, "y": slider.bounding_box()["height"] / 2})
    expect(chart.locator(".chart-readout")).to_have_text(
        "E[Y | X = 1.0] = −0.90 Var(Y | X = 1.0) = 0.19"
    )


def test_a_figure_is_enlarged_with_its_labels_and_its_shape(visit):
    page = visit(CHAPTER)
    wake_charts(page)
    chart = page.locator("figure.chart.square").first
    label = chart.locator(".role-axis-label text").first
    small = label.bounding_box()["height"]
    chart.get_by_role("button", name="Enlarge").click()
    page.wait_for_function(
        "([label, small]) => label.getBoundingClientRect().height > 1.8 * small",
        arg=[label.element_handle(), small],
    )
    across, up = (line.bounding_box() for line in chart.locator(".role-axis-domain line").all())
    assert up["height"] > 0.75 * DESKTOP["height"]
    assert across["width"] == pytest.approx(up["height"], rel=0.1)

    page.keyboard.press("Escape")
    expect(chart.get_by_role("button", name="Enlarge")).to_be_focused()
    expect(chart).to_be_in_viewport()


def test_two_formulas_in_a_docstring_get_a_line_each(visit):
    page = visit("api", viewport=PHONE)
    display = page.locator("[id='condexp.local_linear'] + dd .katex-display").first
    expect(display.locator("mtr")).to_have_count(2)
    assert display.evaluate("box => box.scrollWidth <= box.clientWidth")
