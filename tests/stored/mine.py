def letter_e(sources, candidates):
    return [text.count("e") / (len(text) + 5) for text in candidates]
