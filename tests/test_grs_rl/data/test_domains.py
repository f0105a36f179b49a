import pytest

from grs_rl.data import domains


def test_law_leaves_out_list_items_and_annotations():
    section = b"""<level>
      <text>The Mayor shall publish <cite>the rules</cite> each year. A tenant may:</text>
      <level><text>Ask that a hearing is held in public. The hearing must be free.</text></level>
      <level><text>"Rent" means any money paid for a home.</text></level>
      <level type="annotations"><text>This section is cited in another one.</text></level>
    </level>"""
    assert domains.law([section]) == [
        "The Mayor shall publish the rules each year.",
        '"Rent" means any money paid for a home.',
    ]


def test_terms_lose_their_markup_and_headings():
    page = b"""---
title: This title is not part of the text.
---
## A heading is never kept as a sentence.
**Fees.** You must pay [our fees](/fees) before the _next_ month.
- Sending mail that nobody has asked for.
- We may close an account without any notice.
"""
    assert domains.terms([page]) == [
        "You must pay our fees before the next month.",
        "We may close an account without any notice.",
    ]


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("Rest at home can ease the pain.", True),
        ("Rest at homecan ease the chest pain.", False),
        ("Treatment Rest at home can ease the pain.", False),
        ("Pills dont ease the pain at home.", False),
        ("Watch the chest at home and rest.", False),
    ],
)
def test_medical_drops_what_scraping_has_damaged(sentence, kept):
    usual = "Words: ease, the, pain, at, home, can, chest, dont, and, rest."
    answers = (f"<QA><Answer>Summary : {text}</Answer></QA>" for text in (sentence, usual))
    assert (sentence in domains.medical(answer.encode() for answer in answers)) == kept
