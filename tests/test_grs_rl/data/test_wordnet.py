from grs_rl.data.wordnet import WordNet


def test_related_words():
    assert WordNet()("purchase", "VERB") == ["buy"]
    assert WordNet()("physician", "NOUN") == ["doctor", "doc", "medico"]
    assert WordNet()("purchase", "ADP") == []
    assert WordNet().broader("oak", "NOUN") == ["wood", "tree"]
