"""The report as a reader meets it, in Chromium."""

import base64
import math
import random
import re
import shutil
from pathlib import Path

import pytest

from grs_rl.systems.result import Result
from rewards import Score
from search import Step

sync_api = pytest.importorskip("playwright.sync_api", reason="needs: pip install playwright")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"> <!-- & it's"
# Source, reference, and the output of the system "mine".
SENTENCES = [
    ("We 🍞 purchase bread daily.", "We 🍞 buy bread daily.", "We 🍞 buy bread daily."),
    ("The old bridge fell.", "The bridge fell.", "The bridge fell."),
    ("It rained, and we left.", "It rained. We left.", "It rained. We left."),
    ("They must not sign the form.", "They must not sign.", "Cats purr."),
    ("Ask the Clerk.", "Ask the Clerk.", "Ask the clerk."),
    (MARKUP, MARKUP, MARKUP),
    *((f"Line {number} stays.",) * 3 for number in range(54)),
]


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def report(browser, cli):
    """Runs a command and opens its report, which must raise no error and fetch nothing."""
    page, troubles = browser.new_page(viewport={"width": 1200, "height": 800}), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or troubles.append(r.url))

    def show(*command):
        result = cli(*command, "--out", "out")
        assert result.status == 0, result.err
        page.goto(Path("out/report.html").resolve().as_uri())
        return page

    yield show
    page.close()
    assert troubles == []


@pytest.fixture
def data(write):
    for name, texts in zip(("in", "ref", "mine"), zip(*SENTENCES, strict=True), strict=True):
        write(f"{name}.txt", "\n".join(texts))
    return ("--sources", "in.txt", "--refs", "ref.txt")


@pytest.fixture
def page(report, data, write):
    other = [source.replace("old", "ancient") for source, *_ in SENTENCES]
    return report("compare", write("<b>.txt", "\n".join(other)), "mine.txt", *data)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def numbers(page):
    return [int(text[1:]) for text in texts(page, "article > :first-child > .note")]


def figure(page, title):
    address = page.get_by_alt_text(title, exact=True).get_attribute("src")
    return base64.b64decode(address.partition(",")[2]).decode()


def assert_fits_a_phone(page):
    for width in (640, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        widths = page.locator(".source, .output, img").evaluate_all(
            "nodes => nodes.map(node => node.offsetWidth)"
        )
        assert min(widths) > 340


def test_it_opens_with_the_winner(page):
    assert texts(page, ".verdict")[0].startswith("mine has the highest SARI")
    assert page.locator(".verdict").bounding_box()["y"] < 100
    assert texts(page, ".winner th") == texts(page, "tr.chosen th") == ["mine"]
    [note] = texts(page, ".scroll + .note")
    assert note.startswith("SARI (0 to 100")
    assert "test over sentences, against the row that is best in that measure." in note
    page.select_option("#system", "<b>")
    assert set(texts(page, "tr.chosen th, .line.chosen > :first-child")) == {"<b>"}
    assert_fits_a_phone(page)


def test_orders_and_kinds_of_edit(page):
    page.select_option("#filter", "changed")
    page.select_option("#order", "worst SARI first")
    assert numbers(page)[0] == 4
    page.select_option("#order", "best SARI first")
    assert numbers(page)[-1] == 4
    page.select_option("#order", "as in the test set")
    for kind, expected in {"swap": [1, 4], "cut": [2], "split": [3], "move": []}.items():
        page.select_option("#filter", kind)
        assert numbers(page) == expected
    page.select_option("#filter", "copy")
    assert texts(page, ".position")[0] == "1–25 of 56"
    assert f"{100 * 56 / 60:.2f}" in texts(page, "tr.chosen td")
    assert page.locator("option[value=lost]").is_disabled()


def test_differences_are_marked_and_text_stays_text(page):
    first, fifth = (page.locator(".line.chosen").nth(at) for at in (0, 4))
    assert texts(first, "del, ins") + texts(fifth, "del, ins") == [
        "purchase",
        "buy",
        "Clerk",
        "clerk",
    ]
    gone, new = (first.locator(tag).bounding_box() for tag in ("del", "ins"))
    assert new["x"] - gone["x"] - gone["width"] > 3
    assert texts(page, ".legend del, .legend ins") == ["deleted", "added"]
    assert (texts(page, ".source")[5], page.title()) == (MARKUP, "Simplification on in.txt")


def test_find_searches_every_system_and_highlights(page):
    page.fill("#query", "ANCIENT")
    assert (numbers(page), texts(page, "article mark")) == ([2], ["ancient"])
    page.fill("#query", "buy bread")
    assert texts(page, ".line.chosen mark") == ["buy", " bread"]
    page.fill("#query", "(.*")
    assert texts(page, ".position")[0] == "No sentence matches."


def test_next_starts_at_the_top_and_back_returns_to_the_same_view(page, write):
    page.select_option("#system", "<b>")
    page.select_option("#filter", "copy")
    page.locator(".next").last.click()
    assert 0 < page.locator("article").first.bounding_box()["y"] < 300
    page.goto(write("elsewhere.html", "<p>Elsewhere").as_uri())
    page.go_back()
    assert [page.input_value(control) for control in ("#system", "#filter")] == ["<b>", "copy"]
    assert (texts(page, ".position")[0], numbers(page)[0]) == ("26–50 of 59", 27)


def test_a_sweep_of_a_search_with_its_paths(report, data, write, rewriting):
    def search(config, source):
        drafts = ["The aged bridge fell.", "The bridge fell."][: config.max_steps]
        steps = tuple(Step("remove", text, ("old",), Score(0.25), Score(0.5)) for text in drafts)
        return Result(source, drafts[-1], steps) if "bridge" in source else Result(source, source)

    rewriting(search)
    write("mine.py", "def kept(a, b):\n    return ['aged' not in text for text in b]\n")
    write("r.yaml", "experts: {meaning: {kind: function, function: 'mine.py:kept'}}")
    cut = write("cut.yaml", "extends: grs-dl\nreward: r.yaml")
    page = report("sweep", cut, "max_steps", 1, 2, *data, "--reward", "r.yaml")
    assert figure(page, "Trade-off: SARI") == Path("out/sweep-sari.svg").read_text()
    page.fill("#query", "aged")
    assert page.locator("details[open] li").all_inner_texts() == [
        "remove [old] 0.25 → 0.50: The aged bridge fell.",
        "remove [old] 0.25 → 0.50: The bridge fell.",
    ]
    page.fill("#query", "")
    page.select_option("#system", "max_steps=1")
    page.select_option("#filter", "lost")
    assert numbers(page) == [2]
    assert_fits_a_phone(page)


def test_long_runs_over_seeds(report, data, ppo_config, logged_runs, rewriting):
    def lines(recipe):
        noise, pace = random.Random(recipe.seed), 1 / (2e4 * recipe.ppo.kl_coefficient)
        for step in range(1, recipe.steps + 1):
            level = 0.6 - 0.4 * math.exp(-pace * step) + recipe.seed / 50
            line = {"reward": noise.gauss(level, 0.05), "kl": 8 if step == 700 else level}
            yield line | ({"validation/reward": level} if step % 500 == 0 else {})

    logged_runs.lines = lines
    sweep = ("sweep", ppo_config, "ppo.kl_coefficient", 0.01, 0.1, "--seeds", 2, "--steps", 5000)
    page = report(*sweep)
    assert texts(page, ".winner th") == ["kl_coefficient=0.01 (2 seeds)"]
    kl = figure(page, "Learning curve: KL")
    assert "means of 100 points; raw values behind" in kl
    assert "<!-- 8 -->" in kl, "the axis reaches the one raw value that smoothing hides"
    assert "raw values behind" not in figure(page, "Learning curve: validation reward")
    assert Path("out/report.html").stat().st_size < 1_500_000
    assert_fits_a_phone(page)

    rewriting(
        lambda config, s: Result(s, s.replace("old ", "" if "=0.1-" in config.model else "a "))
    )
    page = report(*sweep, *data)
    assert texts(page, ".winner th") == [f"kl_coefficient={v} (2 seeds)" for v in (0.1, 0.01)]
    assert texts(page, "tr.chosen th") == ["kl_coefficient=0.1, seed 0"]
    assert_fits_a_phone(page)


def test_case_and_spacing_of_a_tokenised_file_are_no_edits(report, data, write):
    lowered = [re.sub("([.,])", r" \1", mine.lower()) for *_, mine in SENTENCES]
    page = report("compare", write("low.txt", "\n".join(lowered)), *data)
    assert texts(page, ".line.chosen .output")[:2] == [
        "We 🍞 purchasebuy bread daily.",
        "The old bridge fell.",
    ]
    assert texts(page, "#notice")[0].startswith("low is lower-cased or tokenised")
    for kind, expected in {"addition": [], "swap": [1, 4], "cut": [2]}.items():
        page.select_option("#filter", kind)
        assert numbers(page) == expected
    page.check("#plain")
    assert texts(page, ".line.chosen .output") == ["the bridge fell ."]


def test_the_human_reference_is_sorted_or_says_why_not(report, page, data):
    page.select_option("#system", "human references")
    page.select_option("#order", "worst SARI first")
    assert texts(page, "#notice")[0].startswith("Not sorted: the first human reference has no SARI")
    page = report("compare", "mine.txt", *data, "mine.txt")
    page.select_option("#system", "human references")
    page.select_option("#filter", "changed")
    page.select_option("#order", "worst SARI first")
    assert (numbers(page)[0], page.locator("#notice").is_visible()) == (4, False)


def test_ten_systems_on_a_phone(report, data, write):
    files = [
        write(f"s{n}.txt", Path("mine.txt").read_text().replace("e 1", f"e {n}")) for n in range(10)
    ]
    page = report("compare", *files, *data)
    page.set_viewport_size({"width": 390, "height": 800})
    page.select_option("#system", "s9")
    page.click("text=Systems to show")
    page.get_by_label("s1", exact=True).uncheck()
    page.reload()
    assert texts(page.locator("article").first, ".line > :first-child")[:4] == [
        "#1",
        "s9",
        "s0",
        "s2",
    ]
    for distance in (0, 130):
        cut = page.locator(".scroll").evaluate(
            """async (box, distance) => {
                box.scrollBy(distance, 0);
                await new Promise((done) => setTimeout(done, 300));
                const place = (node) => node.getBoundingClientRect();
                const edges = [box.querySelector("th"), box].map((node) => place(node).right);
                const isCut = (at) => edges.some((x) => at.left < x - 2 && at.right > x + 2);
                return [...box.querySelectorAll("td")].map(place).filter(isCut).length;
            }""",
            distance,
        )
        assert cut == 0


def test_space_reads_on_after_next_and_a_link_opens_at_its_sentences(page, browser):
    page.locator(".next").last.click()
    top = page.evaluate("scrollY")
    page.keyboard.press("Space")
    page.wait_for_function(f"scrollY > {top} + 300")
    assert texts(page, ".position")[0] == "26–50 of 60"
    other = browser.new_page(viewport={"width": 390, "height": 600})
    other.goto(page.url)
    assert other.url.startswith("file://")
    assert (numbers(other)[0], round(other.locator("#browser").bounding_box()["y"])) == (26, 0)
    other.close()


def test_whole_words(page):
    page.fill("#query", "1")
    assert len(numbers(page)) == 15
    page.check("#whole")
    assert numbers(page) == [8]
