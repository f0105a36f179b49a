"""Whole reviews in a real browser."""

import shutil
import zipfile
from pathlib import Path

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
expect = playwright.expect

LETTER = Path(__file__).parents[4] / "shared" / "cases" / "letter.docx"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, url):
    """Whatever a test does, the page asks only its server, and no script fails or pops up."""
    page, asked, surprises = browser.new_page(viewport={"width": 390, "height": 700}), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: surprises.append(error.message))
    page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
    page.goto(url)
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.close()
    assert ([own for own in asked if not own.startswith(f"{url}/")], surprises) == ([], [])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.suggested_filename, download.value.path()


def test_pasted_text_is_reviewed_by_keyboard_and_mouse(page):
    text = "We 🙂 commence work prior to May.\n\nThey purchase approximately ten of the tools."
    page.get_by_label("Your text").first.fill(text)
    press(page, "Simplify")
    expect(page.locator("#tally")).to_have_text("4 edits, 1 doubtful · 0 rejected · 4 to decide")
    expect(page.locator(".edit del")).to_have_text(
        ["commence", "prior to", "purchase", "approximately"]
    )

    for key in ("r", "r", "ArrowLeft", "a"):
        page.keyboard.press(key)
    expect(page.get_by_label("“purchase” to “buy”, doubtful, open")).to_be_focused()
    expect(page.locator("#place")).to_have_text("Edit 3 of 4 · doubtful, risk 27%")
    assert page.locator("#panel").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    page.get_by_label("“approximately” to “about”").click()
    press(page, "Accept")
    press(page, "Reject doubtful")
    expect(page.locator("#tally")).to_have_text("4 edits, 1 doubtful · 2 rejected · all decided")

    name, path = downloaded(page, "Download")
    expected = text.replace("prior to", "before").replace("approximately", "about")
    assert (name, path.read_text("utf-8")) == ("text-simplified.txt", expected)


def test_markup_in_a_text_an_edit_or_a_name_stays_text(page):
    text = "The <script>alert(1)</script> tag is required in all of the pages."
    file = {"name": "<b>a.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("#file").set_input_files(file)
    expect(page.locator("#paper ins")).to_have_text("<img src=x onerror=alert(1)>")
    expect(page.locator("#paper")).to_contain_text("The <script>alert(1)</script> tag")
    expect(page.locator("#name")).to_have_text("<b>a.txt")
    expect(page.locator("#review :is(img, script, b)")).to_have_count(0)


def test_a_refusal_is_shown_and_the_text_stays(page):
    page.locator("#text").fill("My own words.")
    page.locator("#file").set_input_files({"name": "a.pdf", "mimeType": "x/y", "buffer": b"%PDF"})
    expect(page.get_by_role("alert")).to_contain_text("a.pdf: .pdf files are not supported")
    expect(page.locator("#text")).to_have_value("My own words.")


def test_the_page_sends_the_token_in_its_address(browser, served):
    token = "a+b/c=0123456789"
    with served(token=token) as (url, _), browser.new_page() as page:
        page.goto(url)
        page.locator("#text").fill("We commence work.")
        press(page, "Simplify")
        expect(page.get_by_role("alert")).to_contain_text("this server needs its token")
        page.goto(f"{url}/#token={token}")
        press(page, "Simplify")
        assert downloaded(page, "Download")[1].read_text("utf-8") == "We start work."


def test_a_word_file_comes_back_plain_or_with_tracked_changes(page):
    if not LETTER.is_file():
        pytest.skip("needs a Word file")
    page.locator("#file").set_input_files(LETTER)
    for button, name, tracked in [
        ("Download", "letter-simplified.docx", False),
        ("Download with tracked changes", "letter-tracked.docx", True),
    ]:
        got, path = downloaded(page, button)
        with zipfile.ZipFile(path) as file:
            body = file.read("word/document.xml").decode()
        assert (got, "<w:ins " in body, "before" in body) == (name, tracked, True)
