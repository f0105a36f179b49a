"""Whole reviews in a real browser."""

import shutil
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest

from grs_rl.documents.checking import check
from grs_rl.documents.formats import open_document
from tests.scripted_policy import Writer, scripted_variants
from tests.word_files import run, unzipped, with_header, word_file

playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
expect = playwright.expect
expect.set_options(timeout=30_000)

TEXT = "We 🙂 commence work prior to May.\n\nThey purchase it in approximately ten days."
PARAGRAPHS = [
    "We 🙂 commence the work prior to May. They purchase all of the tools.",
    "You must pay {} for it, and retain the receipt.",
    "The corroboration of it takes approximately a week.",
]
REVIEWED = [
    "We 🙂 kick off the work prior to May. They get all of the tools.",
    "You must pay 40 pounds for it, and retain the receipt.",
    "R&D <checks> take about a week.",
]
BEFORE, AFTER = PARAGRAPHS[1].split("{}")
FILES = {
    "a.txt": "\r\n\r\n".join(PARAGRAPHS).format("40 pounds").encode(),
    "a.md": "{}\n\n- {}\n\n> {}\n".format(*PARAGRAPHS).format("**40 pounds**").encode(),
    "a.docx": word_file(
        run(PARAGRAPHS[0]),
        run(BEFORE) + run("40 pounds", "<w:b/>") + run(AFTER),
        run(PARAGRAPHS[2]),
    ),
}
STORED = """async () => {
  while (!dispatchEvent(new Event("beforeunload", {cancelable: true})))
    await new Promise((resolve) => setTimeout(resolve, 10));
}"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@contextmanager
def visiting(browser, url, width=390):
    """Whatever a test does, the page asks only its server, and no script fails or pops up."""
    asked, surprises = [], []

    def answer(dialog):
        surprises.extend([] if dialog.message.startswith("Clear the") else [dialog.message])
        dialog.accept()

    with browser.new_context(viewport={"width": width, "height": 700}) as context:
        page = context.new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: surprises.append(error.message))
        page.on("dialog", answer)
        page.goto(url)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") == width
    assert ([own for own in asked if not own.startswith(f"{url}/")], surprises) == ([], [])


@pytest.fixture(scope="module")
def policy_url(served):
    with served(scripted_variants()) as (url, _):
        yield url


@pytest.fixture
def page(browser, policy_url):
    with visiting(browser, policy_url) as page:
        yield page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def more(page, name):
    if not button(page, name).is_visible():
        page.get_by_text("More actions").click()
    press(page, name)


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def tab_to(page, target):
    for _ in range(40):
        if target.evaluate("node => node === document.activeElement"):
            return
        keys(page, "Tab")
    pytest.fail(f"Tab does not reach {target}")


def choose_file(page, name, data, field="#file"):
    page.locator(field).set_input_files({"name": name, "mimeType": "x/y", "buffer": data})


def finished(page):
    expect(page.locator("#name")).to_be_visible()
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#grades")).not_to_contain_text("…")


def upload(page, name, data):
    choose_file(page, name, data)
    finished(page)


def paste(page, text):
    page.locator("#text").fill(text)
    press(page, "Simplify")
    finished(page)


def reload(page):
    page.evaluate(STORED)
    page.reload()
    expect(page.locator("#name")).to_be_visible()


def downloaded(page, act=None):
    with page.expect_download() as download:
        act() if act else press(page, "Download")
    return download.value.suggested_filename, download.value.path().read_bytes()


def shown(page):
    return page.locator("#paper [data-block]").all_inner_texts()


def states(page):
    return page.locator(".edit").evaluate_all("edits => edits.map((edit) => edit.classList[1])")


def retype(page, how, wording):
    press(page, how)
    page.get_by_label("Your wording").fill(wording)
    press(page, "Use this wording")


def by_mouse(page):
    page.get_by_label("“commence” to “start”").click()
    retype(page, "Retype edit", "kick off")
    page.get_by_label("“prior to” to “before”").click()
    press(page, "Reject")
    press(page, "Suggestions")
    page.locator("#suggestions button", has_text="get").click()
    page.locator(".sentence", has_text="You must pay").click()
    press(page, "Suggestions")
    page.locator("#suggestions .doubtful", has_text="14").click()
    assert "14 pounds" in shown(page)[1]
    reload(page)
    press(page, "Undo")
    page.locator(".sentence", has_text="corroboration").click(position={"x": 2, "y": 8})
    retype(page, "Retype sentence", REVIEWED[2])
    expect(page.get_by_role("dialog")).to_be_hidden()
    return downloaded(page)


def by_keyboard(page):
    def typed(key, wording):
        keys(page, key, "Control+a")
        page.keyboard.type(wording)
        keys(page, "Enter")
        expect(page.get_by_role("dialog")).to_be_hidden()

    def picked(text):
        keys(page, "o")
        tab_to(page, page.locator("#suggestions button", has_text=text))
        keys(page, "Enter")

    typed("e", "kick off")
    keys(page, "ArrowRight", "r")
    picked("get")
    keys(page, "ArrowDown")
    picked("14")
    assert "14 pounds" in shown(page)[1]
    reload(page)
    keys(page, "Control+z", "ArrowDown")
    typed("s", REVIEWED[2])
    tab_to(page, button(page, "Download"))
    return downloaded(page, lambda: keys(page, "Enter"))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("review", [by_mouse, by_keyboard])
def test_a_whole_review_downloads_what_it_showed(browser, policy_url, review, width, name):
    with visiting(browser, policy_url, width) as page:
        upload(page, name, FILES[name])
        got, data = review(page)
        saved = open_document(got, data)
        assert got == name.replace(".", "-simplified.")
        assert saved.texts == shown(page) == REVIEWED
        assert saved.blocks[1].elements == open_document(name, FILES[name]).blocks[1].elements
        before, after = check(open_document(name, FILES[name])).grade, check(saved).grade
        expect(page.locator("#grades")).to_have_text(f"Grade {before:.1f} before, {after:.1f} now")


def test_pasted_text_keeps_every_edit_that_is_not_rejected(page):
    paste(page, TEXT)
    expect(page.locator("#tally")).to_have_text("4 edits, 1 doubtful · 0 rejected · 4 to decide")
    keys(page, "r", "r", "ArrowLeft", "a")
    expect(page.get_by_label("“purchase” to “buy”, doubtful, open")).to_be_focused()
    expect(page.locator("#place")).to_have_text("Edit 3 of 4 · doubtful, risk 27%")
    assert page.locator("#panel").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    more(page, "Reject doubtful")
    expected = TEXT.replace("prior to", "before").replace("approximately", "about")
    assert downloaded(page) == ("text-simplified.txt", expected.encode())


def test_one_gesture_is_one_step_of_the_history(page):
    paste(page, TEXT)
    button(page, "Accept").dblclick()
    keys(page, "Space")
    expect(page.get_by_role("dialog")).to_be_visible()
    keys(page, "Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".edit").nth(1)).to_be_focused()
    page.keyboard.down("r")
    page.keyboard.down("r")
    page.keyboard.up("r")
    two = ["accepted", "rejected", "open", "open"]
    assert states(page) == two
    more(page, "Reject the rest")
    press(page, "Undo")
    assert states(page) == two
    keys(page, "Control+z", "Control+z")
    assert states(page) == ["open"] * 4
    expect(button(page, "Undo")).to_be_disabled()
    keys(page, "Control+Shift+z", "Control+y")
    press(page, "Redo")
    assert states(page) == ["accepted", "rejected", "rejected", "rejected"]


def test_wording_that_crosses_markup_is_refused_where_it_is_typed(page):
    upload(page, "a.md", b"We work **locally** for you.\n")
    retype(page, "Retype sentence", "We stay close to home for you.")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("“work locally”")
    expect(page.get_by_label("Your wording")).to_have_value("We stay close to home for you.")
    press(page, "Cancel")
    for wording in ("We stay locally for you.", "We stay close to home for you."):
        retype(page, "Retype sentence", wording)
        expect(page.get_by_role("dialog")).to_be_hidden()
    assert downloaded(page)[1] == b"We stay **close to home** for you.\n"


def test_a_rejected_edit_can_be_retyped(page):
    paste(page, "We commence work.")
    keys(page, "r")
    retype(page, "Retype edit", "restart")
    expect(page.locator("#place")).to_have_text("Edit 1 of 1 · your wording · accepted")
    assert downloaded(page)[1] == b"We restart work."


def test_what_is_still_hard_follows_the_decisions(page):
    long = f"We will wait prior to the day when{' they and' * 9} go."
    paste(page, f"🙂 The cor\u00adroboration is to commence.\n\n{long}")
    hard, marked = page.locator("#paper .hard_word"), page.locator("#paper .long_sentence")
    expect(hard).to_have_text(["corroboration"])
    press(page, "Reject")
    expect(hard).to_have_text(["corroboration", "commence"])
    expect(page.locator("#long-count")).to_have_text("1 long sentence")
    assert "".join(marked.all_text_contents()) == long.replace("prior to", "before")


def test_options_are_chosen_on_the_page_and_spare_what_is_decided(page):
    page.get_by_label("Level").select_option("light")
    paste(page, "We commence work.\n\nThey purchase the tools, and then retain the receipt.")
    expect(page.locator("#paper ins")).to_have_text(["start"])
    press(page, "Reject")
    page.get_by_text("Level, grade and glossary").click()
    page.get_by_label("Level").select_option("strong")
    press(page, "Simplify again")
    expect(page.locator("#paper ins")).to_have_text(["start", "buy", "drop"])
    assert states(page) == ["rejected", "open", "open"]
    page.get_by_label("Target grade").fill("12")
    press(page, "Simplify again")
    expect(page.locator("#grades")).to_contain_text("now (target 12)")
    finished(page)
    assert states(page) == ["rejected"]


def test_a_glossarys_terms_that_stay_are_listed_until_they_are_mended(page):
    choose_file(page, "bad.csv", b"term,replacement\na,b\na,c", "#glossary-file")
    expect(page.locator("#error")).to_contain_text("glossary, row 3: 'a' is listed above")
    table = b"term,replacement\nclaimant,customer\nlocal authority,town hall staff team"
    choose_file(page, "house.csv", table, "#glossary-file")
    expect(page.locator("#glossary")).to_have_value("file")
    crossing = run("A claimant asks the local ") + run("authority", "<w:b/>") + run(" for it.")
    data = word_file(run("Claimant Rights"), crossing)
    upload(page, "a.docx", with_header(data, run("Claimant letter")))
    page.locator("#left-count").click()
    left = page.locator("#left-list li")
    expect(left).to_contain_text(
        [
            "“Customer” for “Claimant”, which is still in “Claimant Rights”",
            "Skipped (heading): “Claimant Rights”",
            "for “local authority”, which is still in",
            "Not applied, as it would alter the formatting: “local authority” to",
            "“Customer” for “Claimant”, which is still in a header",
            "Skipped (header or footer): “Claimant letter”",
        ]
    )
    left.first.get_by_role("button").click()
    retype(page, "Retype sentence", "Customer Rights")
    expect(left).to_have_count(5)
    assert open_document(*downloaded(page)).texts[0] == "Customer Rights"


def test_a_review_survives_a_restart_of_the_server_until_it_is_cleared(browser, served):
    with ExitStack() as stack:
        with served() as (url, _):
            page = stack.enter_context(visiting(browser, url))
            paste(page, "We commence work prior to May.")
        keys(page, "r")
        expect(page.locator("#error")).to_contain_text("The server does not answer")
        stack.enter_context(served(port=int(url.rpartition(":")[2])))
        reload(page)
        assert downloaded(page)[1] == b"We commence work before May."
        other = page.context.new_page()
        other.goto(url)
        press(other, "Resume")
        expect(other.locator(".edit.rejected")).to_have_count(1)
        expect(page.locator("#status")).to_contain_text("in another tab")
        other.close()
        press(page, "Resume")
        expect(page.locator("#name")).to_be_visible()
        more(page, "Clear this review")
        expect(page.locator("#text")).to_be_visible()
        stored = "import('./storage.js').then((storage) => storage.allKept())"
        assert page.evaluate(stored) == []


def test_a_browser_that_cannot_keep_the_review_says_so(page):
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('full'); }; }")
    paste(page, "We commence work.")
    keys(page, "a")
    expect(page.locator("#error")).to_contain_text("cannot keep the review (full)")
    assert downloaded(page)[1] == b"We start work."


def test_a_long_document_is_reviewed_while_the_rest_is_worked_on(browser, served):
    allowed = Event()

    class Slow(Writer):
        def best(self, texts, beams):
            assert not self.prompts or allowed.wait(120)
            return super().best(texts, beams)

    lines, writer = [f"We commence in {days} days." for days in range(2, 42)], Slow()
    with served(scripted_variants(writer=writer)) as (url, _), visiting(browser, url) as page:
        choose_file(page, "a.txt", "\n".join(lines).encode())
        expect(page.locator("#worked")).to_have_text("Simplifying: 4 of 40 paragraphs done")
        keys(page, "r")
        press(page, "Download")
        expect(page.locator("#error")).to_contain_text("still being simplified")
        press(page, "Stop")
        expect(page.locator("#left-list")).to_contain_text("the work was stopped: 36 paragraphs")
        early = [lines[0], *(line.replace("commence", "start") for line in lines[1:4])]
        assert downloaded(page)[1].decode().split("\n") == [*early, *lines[4:]]
        press(page, "Continue")
        reload(page)
        allowed.set()
        finished(page)
        assert states(page) == ["rejected", *["open"] * 39]
    assert writer.prompts.count(lines[0]) == 1


def test_a_decision_during_saving_is_in_the_file(page):
    paste(page, "We commence work prior to May.")

    def reject_meanwhile(route):
        keys(page, "r")
        route.continue_()

    page.route("**/save", reject_meanwhile, times=1)
    assert downloaded(page)[1] == b"We commence work before May."


def test_an_encoding_is_for_one_file(page):
    page.get_by_text("Reading a file").click()
    page.get_by_label("Encoding of the next file").select_option("cp1252")
    upload(page, "a.txt", "O’Neill paid us.".encode("cp1252"))
    retype(page, "Retype sentence", "O’Neill paid us ✓.")
    expect(page.locator("#refusal")).to_have_text("cp1252 has no '✓'")
    press(page, "Cancel")
    assert shown(page) == ["O’Neill paid us."]
    more(page, "New text")
    expect(page.locator("#text")).to_be_visible()
    upload(page, "b.txt", "O’Neill paid them.".encode())
    assert shown(page) == ["O’Neill paid them."]


def test_lists_and_tables_keep_their_shape_and_download_stays_in_reach(page):
    table = "| A | B | C |\n|-|-|-|\n| `x` | | We commence it. |\n\n"
    upload(page, "a.md", ("3. Go on.\n   - Stay here.\n\n" + table + "We wait.\n\n" * 40).encode())
    expect(page.locator("#paper > ol > li[value='3'] > ul > li")).to_have_text("Stay here.")
    expect(page.locator("#paper tr:nth-child(2) td:nth-child(3) ins")).to_have_text("start")
    page.locator(".sentence").nth(25).click()
    page.route("**/save", lambda route: route.abort(), times=1)
    press(page, "Download")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#paper [aria-current]")).to_be_in_viewport()
    expect(button(page, "Download")).to_be_in_viewport(ratio=1)
    error, download = (page.locator(each).bounding_box() for each in ("#error", "#download"))
    assert error["y"] >= download["y"] + download["height"]
    button(page, "Next edit").press("Enter")
    expect(page.locator("#spoken")).to_contain_text("Edit 1 of 1")
    assert page.locator("#spoken").bounding_box()["width"] == 1


def test_markup_in_a_text_an_edit_or_a_name_stays_text(browser, url):
    with visiting(browser, url) as page:
        upload(page, "<b>a.txt", b"The <script>alert(1)</script> tag is required in all pages.")
        expect(page.locator("#paper ins")).to_have_text("<img src=x onerror=alert(1)>")
        expect(page.locator("#paper")).to_contain_text("The <script>alert(1)</script> tag")
        expect(page.locator("#name")).to_have_text("<b>a.txt")
        more(page, "New text")
        expect(page.locator("#reviews")).to_contain_text("<b>a.txt")
        expect(page.locator("main :is(img, script, b)")).to_have_count(0)


def test_a_refusal_is_shown_and_the_text_stays(page):
    page.locator("#text").fill("My own words.")
    choose_file(page, "a.pdf", b"%PDF")
    expect(page.locator("#error")).to_contain_text("a.pdf: .pdf files are not supported")
    expect(page.locator("#text")).to_have_value("My own words.")


def test_the_page_sends_the_token_in_its_address(browser, served):
    token = "a+b/c=0123456789"
    with served(token=token) as (url, _), visiting(browser, url) as page:
        expect(page.locator("#error")).to_contain_text("this server needs its token")
        page.goto(f"{url}/#token={token}")
        paste(page, "We commence work.")
        assert downloaded(page)[1] == b"We start work."


def test_a_word_file_comes_back_with_tracked_changes(page):
    upload(page, "a.docx", FILES["a.docx"])
    name, data = downloaded(page, lambda: more(page, "Download with tracked changes"))
    body = unzipped(data)["word/document.xml"]
    assert (name, body.count("<w:ins ")) == ("a-tracked.docx", 4)
