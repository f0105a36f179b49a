import pytest

from grs_rl.systems.assembly import build_system, system_config
from grs_rl.systems.variants import Variants
from tests.scripted_policy import Writer, scripted_variants
from tests.word_files import PLAIN

SENTENCE = "We purchase the tools, and then retain the receipt."


def text(variant):
    return variant([SENTENCE])[0].text


def test_one_writer_serves_each_level_with_its_mark():
    writer = Writer()
    variants = scripted_variants(marks={"strong": "<s> "}, writer=writer)
    assert [text(variants(level)) for level in ("light", None, "strong")] == [
        SENTENCE,
        "We buy the tools, and then retain the receipt.",
        "We buy the tools, and then drop the receipt.",
    ]
    assert writer.prompts == [SENTENCE, SENTENCE, f"<s> {SENTENCE}"]


@pytest.mark.parametrize("level", ["light", "medium", "strong"])
def test_a_level_is_what_its_config_would_build(parrot, level):
    def built(*settings):
        config = system_config(parrot, ["device=cpu", "judge.max_risk=1", *settings])
        return config, build_system(config)

    own, variant = built(f"level={level}")[1], Variants(*built("level=strong"))(level).bare
    assert (variant.net, variant.mark) == (own.net, own.mark)


def test_a_requests_glossary_takes_the_place_of_the_servers(write):
    path = write("house.csv", "term,replacement\npurchase,\ntool,kit\n")
    variants = scripted_variants(f"glossary={path}")
    glossaries = (None, "none", "term\treplacement\r\nreceipt\tbill")
    assert [text(variants(glossary=each)) for each in glossaries] == [
        "We purchase the kits, and then retain the receipt.",
        "We buy the tools, and then retain the receipt.",
        "We buy the tools, and then retain the bill.",
    ]


def test_the_bundled_glossary_follows_the_level_and_requires_nothing():
    variants, sentence = scripted_variants(), "They purchase it."
    light, medium = (variants(level, "plain") for level in ("light", "medium"))
    assert (light([sentence])[0].text, medium([sentence])[0].text) == (sentence, "They buy it.")
    assert medium.required is None


def test_a_system_without_a_net_keeps_a_glossarys_terms_too():
    variant = Variants(system_config("identity"), PLAIN)(glossary="term,replacement\npurchase,")
    assert variant(["We purchase it prior to May."])[0].text == "We purchase it before May."
