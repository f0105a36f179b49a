import pytest
from hypothesis import given
from hypothesis import strategies as st

from grs_rl.documents.formats import open_document
from grs_rl.documents.rewording import Stretch, reworded, suggestions
from grs_rl.errors import UsageError
from grs_rl.systems.suggestions import suggester
from rewards.edits import Edit
from tests.scripted_policy import scripted_variants
from tests.word_files import run, word_file

SOURCE = "We commence the work, prior to the end of May."
FILES = {
    "a.txt": SOURCE.encode(),
    "a.md": b"We commence the **work**, prior to\nthe [end](a) of May.",
    "a.html": b"<p>We commence the <b>work</b>, prior to\n the <a>end</a> of May.",
    "a.docx": word_file(run(SOURCE[:16]) + run("work", "<w:b/>") + run(SOURCE[20:])),
}
WORDS = st.sampled_from([*SOURCE.split(), "go", "🙂", "R&D", "<b>", "*", "[a](b)", "\\", "#", "1."])
CHANGES = st.lists(st.tuples(st.integers(0, 9), st.lists(WORDS, max_size=2)), max_size=3)


@pytest.mark.parametrize("name", FILES)
@given(st.lists(CHANGES, max_size=3))
def test_a_wording_is_refused_or_is_exactly_in_the_file(name, rounds):
    document, edits, text = open_document(name, FILES[name]), [], SOURCE
    for changes in rounds:
        words = text.split()
        for at, new in changes:
            words[at : at + 1] = new
        typed = " ".join(["So", *words[1:]])
        try:
            edits = reworded(document, Stretch(0, 0, len(SOURCE), tuple(edits)), typed)
            text = typed
        except UsageError:
            assert name != "a.txt"
    assert open_document(name, document.save([edits])).texts == [text]


def test_an_edit_that_the_wording_leaves_alone_keeps_its_risk():
    edits = (Edit(3, 11, "start", risk=0.2), Edit(22, 30, "before", risk=0.1))
    document, stretch = open_document("a.txt", FILES["a.txt"]), Stretch(0, 0, len(SOURCE), edits)
    typed = "We start the work, prior to the end of June."
    assert reworded(document, stretch, typed) == [edits[0], Edit(42, 45, "June")]


def suggested(name, source, **options):
    document = open_document(name, source.encode())
    stretch = Stretch(0, len("Go on. "), len(document.texts[0]))
    found = suggestions(document, stretch, suggester(scripted_variants()(**options)))
    return [(each.text, each.doubts) for each in found]


def test_what_the_net_held_back_comes_last_with_its_reasons():
    assert suggested("a.md", "Go on. We purchase `commence` for 40 days.", level="light") == [
        ("We get commence for 40 days.", ()),
        ("We buy commence for 40 days.", ("risky_edit",)),
        ("We buy commence for 14 days.", ("true_numbers", "all_numbers", "risky_edit")),
    ]


def test_suggestions_obey_the_glossary_and_spare_quotations():
    source, glossary = 'Go on. We purchase a tool to "commence it".', "term,replacement\ntool,kit"
    assert suggested("a.txt", source, glossary=glossary) == [
        ('We buy a kit to "commence it".', ()),
        ('We get a kit to "commence it".', ()),
        ('We purchase a kit to "commence it".', ()),
    ]


def test_a_sentence_that_is_too_long_has_no_suggestions():
    assert suggested("a.txt", f"Go on. We commence{' and go' * 40}.") == []
