"""Proximal policy optimisation of a seq2seq paraphraser."""
