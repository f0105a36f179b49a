"""The expert `stand_ins`."""

from rewards.first_release.omissions import needed_words
from rewards.meaning import Comparison, Encoding, best_matches


class StandIns(Comparison):
    """How well the rewrite matches the worst replaced of the words that the claim needs."""

    def _compare(self, source: str, candidate: str, before: Encoding, after: Encoding) -> float:
        needed = needed_words(source, candidate)
        matches = best_matches(source, before, candidate, after)
        return min((match for word, match in matches if word in needed), default=1.0)
