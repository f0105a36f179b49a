"""Published systems, by their released outputs on the sources that ASSET and TurkCorpus share."""

from dataclasses import dataclass
from pathlib import Path

from grs_rl.data.downloads import url_of
from grs_rl.data.registry import locate
from grs_rl.errors import UsageError

_TEST_SETS = ("asset", "turkcorpus")
_IN_EASSE = "collected by EASSE, whose repository is GPL-3.0"
_PAIRS = "aligned pairs"


@dataclass(frozen=True)
class Published:
    file: str
    credit: str
    terms: str = _IN_EASSE
    supervision: str = "none"
    turkcorpus_file: str | None = None
    """Where its authors tuned it for each test set."""

    def locate(self, test_set: str) -> Path:
        return locate(self._name(test_set))

    def described(self, test_set: str) -> dict[str, str]:
        return {"credit": self.credit, "terms": self.terms, "url": url_of(self._name(test_set))}

    def _name(self, test_set: str) -> str:
        if test_set not in _TEST_SETS:
            choices = " or ".join(_TEST_SETS)
            raise UsageError(f"it has no outputs for {test_set}; use --test-set {choices}")
        own = self.turkcorpus_file if test_set == "turkcorpus" else None
        return f"published_outputs/{own or self.file}.txt"


PUBLISHED = {
    "muss": Published(
        "muss-unsupervised",
        "unsupervised MUSS (Martin et al., 2022), the best of its five released runs",
        "CC BY-NC 4.0",
        turkcorpus_file="muss-unsupervised-turkcorpus",
    ),
    "btrlts": Published("btrlts", "BTRLTS (Zhao et al., 2020)"),
    "edit-unsup-ts": Published("edit-unsup-ts", "Edit-Unsup-TS, RM+EX+LS+RO (Kumar et al., 2020)"),
    "unts": Published("unts", "UNTS (Surya et al., 2019)"),
    "access": Published("access", "ACCESS (Martin et al., 2020)", supervision=_PAIRS),
    "dress-ls": Published("dress-ls", "DRESS-LS (Zhang and Lapata, 2017)", supervision=_PAIRS),
    "editnts": Published("editnts", "EditNTS (Dong et al., 2019)", supervision=_PAIRS),
    "hybrid": Published("hybrid", "Hybrid (Narayan and Gardent, 2014)", supervision=_PAIRS),
    "gpt-4o": Published(
        "gpt-4o",
        "GPT-4o with a prompt that APIO optimised on ASSET validation (Chernodub et al., 2025)",
        "CC BY 4.0",
        "instruction-tuned",
    ),
}
