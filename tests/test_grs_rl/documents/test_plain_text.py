import pytest
from hypothesis import given
from hypothesis import strategies as st

from grs_rl.documents.plain_text import Prose
from grs_rl.systems.result import Alternative, Result, identity
from rewards.edits import Edit, Revision

SPANS = ["https://a.org/x_y?z=1.B", "ann.b@mail.org", "`rm -rf. It`", "<mask>", "</s>", "[MASK]"]
PROSE = st.lists(
    st.sampled_from([*SPANS, "we", "use", "The", "tool.", "- ", "1.", "\n", "\t", "été", "Zorbo"])
).map(" ".join)


def rewriting(change):
    return lambda sentences: [Result(sentence, change(sentence)) for sentence in sentences]


BRACKET = rewriting(lambda sentence: f"[{sentence}]")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Dr. Li went home.  It was late. ", "[Dr. Li went home.]  [It was late.] "),
        ("  - It was late.", "  - [It was late.]"),
        ("> 12) It was late.", "> 12) [It was late.]"),
        ("It was late.\r\n\r\nWe went home.", "[It was late.]\r\n\r\n[We went home.]"),
        ("Write to ann@a.org or see www.a.org.", "[Write to ann@a.org or see www.a.org.]"),
        ("the council has put off its choice until the spring", None),
        *((kept, kept) for kept in ("", " \t", "## It was late.", "Terms of use", "12.5 %")),
        *((kept, kept) for kept in ("今日は雨です。", "Wir gehen heute nicht nach Hause.")),
    ],
)
def test_only_english_sentences_reach_the_model(line, expected):
    [result] = Prose(BRACKET)([line])
    assert (result.source, result.text) == (line, expected or (line and f"[{line}]"))


def test_without_splitting_a_line_is_one_sentence():
    lines = ["It was late. We left.", "A Title", ""]
    texts = [result.text for result in Prose(BRACKET, split=False)(lines)]
    assert texts == ["[It was late. We left.]", "[A Title]", ""]


def test_a_rewrite_that_drops_a_protected_span_is_not_used():
    line = "Please consult `man ls` for it."
    assert Prose(rewriting(lambda _: "See it."))([line])[0].text == line


def test_one_string_is_not_a_list_of_letters():
    with pytest.raises(TypeError, match="list of texts"):
        Prose(identity)("It was late.")


@given(st.lists(st.text(st.characters()) | PROSE, max_size=4), st.booleans())
def test_any_text_comes_back_whole_and_in_order(lines, split):
    assert [result.text for result in Prose(identity, split)(lines)] == lines


@given(PROSE, st.sampled_from([str.upper, str.lower, lambda s: s + s, lambda s: s[: len(s) // 2]]))
def test_protected_spans_survive_any_model(line, change):
    [result] = Prose(rewriting(change))([line])
    assert [result.text.count(span) for span in SPANS] == [line.count(span) for span in SPANS]


def test_edits_are_spans_of_the_whole_line_and_keep_their_risks():
    def shorten(sentences):
        edits = [
            Edit(s.index("purchase"), s.index("purchase") + 8, "buy", risk=0.25) for s in sentences
        ]
        gone = (Edit(0, 2, "They"),)
        return [
            Result(s, s.replace("purchase", "buy"), edits=(edit,), taken_back=gone)
            for s, edit in zip(sentences, edits, strict=True)
        ]

    [result] = Prose(shorten)(["- At https://a.org/shop we purchase it. We purchase é."])
    assert result.edits == (Edit(27, 35, "buy", risk=0.25), Edit(43, 51, "buy", risk=0.25))
    assert result.taken_back == (Edit(2, 4, "They"), Edit(40, 42, "They"))


@given(PROSE, st.sampled_from([str.upper, lambda s: s.replace("use", "try"), lambda s: s[3:]]))
def test_a_results_edits_give_its_text(line, change):
    [result] = Prose(rewriting(change))([line])
    assert Revision(line, result.edits).text == result.text


@pytest.mark.parametrize(
    "span",
    [
        *("**the purchase**", "purchase[^1]", '[purchase](a_(b).md "purchase")', "[a][purchase]"),
        *("{{ purchase }}", "${purchase}", "$purchase (b + c)$", "2 * (purchase + h)"),
        *("https://a.org/purchase_(b)", "gov.uk/purchase", "Help.Shop.COM/a/purchase?b=1"),
    ],
)
def test_notation_in_plain_text_stays_while_its_sentence_changes(span):
    seen = []
    change = rewriting(lambda text: seen.append(text) or text.replace("purchase", "buy"))
    [result] = Prose(change)([f"We purchase {span} now.[^2] It is $5 or $6."])
    assert result.text == f"We buy {span} now.[^2] It is $5 or $6."
    assert seen == ["We purchase Zorbo now.", "It is $5 or $6."]


def test_only_the_edit_that_loses_a_protected_span_is_dropped():
    change = rewriting(lambda text: text.replace("purchase", "buy").replace(" with Zorbo", ""))
    [result] = Prose(change)(["We purchase the best food with `pay`."])
    assert result.text == "We buy the best food with `pay`."


def as_a_model(text):
    straight = text.translate(str.maketrans("‘’“”", "''\"\""))
    return straight.replace("purchase", "buy").rstrip(".") + "."


@pytest.mark.parametrize(
    "line",
    [
        "We purchase the “best” of the day’s food.",
        "We purchase Ann’s and Li's food—“‘fresh’ from the ’90s”.",
        "- proof that you purchase it",
    ],
)
def test_split_lines_keep_their_manner_and_unsplit_ones_are_the_models(line):
    [result] = Prose(rewriting(as_a_model), has_headings=False)([line])
    assert [(line[e.start : e.end], e.new) for e in result.edits] == [("purchase", "buy")]
    assert Prose(rewriting(as_a_model), split=False)([line])[0].text == as_a_model(line)


def test_a_new_quote_and_the_alternatives_are_curly_too():
    texts = ('It\'s "new" now.', "It’s “new” now.", 'It is "new" now.')
    ranked = tuple(Alternative(text, 1.0) for text in texts)
    [result] = Prose(lambda s: [Result(s[0], texts[0], alternatives=ranked)])(["It’s “new” today."])
    assert result.text == "It’s “new” now."
    assert [each.text for each in result.alternatives] == ["It’s “new” now.", "It is “new” now."]


def test_a_glossarys_edit_stays_as_it_was_made():
    def edits_after(source, *edits):
        made = Result(source, Revision(source, edits).text, edits=edits)
        return Prose(lambda _: [made], has_headings=False)([source])[0].edits

    own, quotes = Edit(3, 11, "buy", risk=0.0), [Edit(at, at + 1, '"', risk=0.2) for at in (12, 15)]
    assert edits_after("We purchase “it”.", own, *quotes) == (own,)
    short = Edit(8, 15, "Co.", risk=0.0)
    assert edits_after("ask the company", short) == (short,)


def test_a_curly_apostrophe_is_english():
    assert Prose(BRACKET)(["We’ll pay ten."])[0].text == "[We’ll pay ten.]"
