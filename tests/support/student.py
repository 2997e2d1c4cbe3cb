"""A student at the homework page, in Playwright."""

import json

from playwright.sync_api import expect

from support.app import keystrokes


def card(page, name):
    return page.locator(f"[data-name='{name}']")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def open_file(page, content, name="hw.ipynb"):
    """Open a path, a notebook's JSON or bytes, from whichever step the page is at."""
    page.locator(".start, .sheet").wait_for()
    if page.locator(".sheet").count():
        button(page, "Open another file").click()
    if isinstance(content, dict):
        content = json.dumps(content).encode()
    if isinstance(content, bytes):
        content = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(".start input[type=file]").set_input_files(content)


def give_id(page, student):
    page.get_by_label("Student ID").fill(student)
    page.keyboard.press("Enter")
    page.locator(".sheet").wait_for()


def start(page, assignment, student="s001"):
    open_file(page, assignment.path)
    give_id(page, student)
    return page


def boxes(scope):
    return scope.locator("fieldset :is(input:not([type=radio], [type=file]), textarea)")


def fill(scope, *texts):
    for index, text in enumerate(texts):
        boxes(scope).nth(index).fill(text)


def write_code(scope, code):
    scope.locator(".editor").scroll_into_view_if_needed()
    scope.locator(".cm-content").fill(code)


def run_code(scope, code):
    """Returns what the cell printed, once it has finished."""
    write_code(scope, code)
    button(scope, "Run").click()
    expect(button(scope, "Run")).to_be_visible()
    return "".join(scope.locator(".printed").all_text_contents())


def answer(scope, variant, texts=None):
    texts = texts or keystrokes(variant)
    if variant.prompt.form.tag == "choice":
        scope.locator(f"input[value={texts[0]}]").check()
    elif variant.prompt.form.tag == "function":
        run_code(scope, texts[0])
    else:
        fill(scope, *texts)


def download(page, press=None):
    with page.expect_download() as saved:
        (press or button(page, "Download").click)()
    assert saved.value.suggested_filename.endswith(".ipynb")
    return json.loads(saved.value.path().read_bytes())


def summary_of(page, number):
    return page.locator(".summary tbody tr").nth(number - 1).locator("td").last
