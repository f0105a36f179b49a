"""Fine-tune a seq2seq model on (sentence, rewrite) pairs."""

from collections.abc import Sequence

from torch import Tensor

from grs_rl.datasets.dataset import Example
from grs_rl.generation.seq2seq import Seq2Seq
from grs_rl.training.supervised import SupervisedLearner


class ParaphraserLearner(SupervisedLearner):
    task = "Seq2SeqLM"

    def losses(self, batch: Sequence[Example]) -> Tensor:
        trainable = self.trainable
        model = Seq2Seq(trainable.model, trainable.tokenizer, prefix=trainable.traits.prefix)
        sources, targets = zip(*batch, strict=True)
        scored = model.score(model.encode(sources), [model.target_ids(text) for text in targets])
        return -scored.log_probs.sum(-1)
