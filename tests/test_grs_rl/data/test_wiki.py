from grs_rl.data import wiki


def test_paragraphs_become_distinct_sentences():
    paragraphs = [
        "It is -LRB- very -RRB- old . Go on . `` It is so . '' 3 men came .",
        "It is ( very ) old .",
    ]
    assert wiki.split(paragraphs) == [
        "It is -LRB- very -RRB- old .",
        "`` It is so . ''",
        "3 men came .",
    ]


def test_the_sides_lose_their_alignment_and_their_test_sentences(github, held_out_sets):
    for side in ("complex", "simple"):
        lines = [*(f"A {side} line {number}" for number in range(5)), "It rained hard ."]
        github.pin(f"sources/kauchak/wiki/wiki.test.{side}", "\n".join(lines))
    orders = ["".join(line[-1] for line in wiki.side(side)) for side in ("complex", "simple")]
    assert [sorted(order) for order in orders] == [list("01234")] * 2
    assert orders[0] != orders[1]
