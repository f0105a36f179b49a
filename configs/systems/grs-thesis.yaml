# GRS as the thesis's text describes it, with the thesis's own checkpoints.
# It has been run only on tiny stand-ins of the same architectures.
kind: search
reward:
  extends: grs
  experts:
    acceptability:
      model: imohammad12/GRS-Grammar-Checker-DeBerta
      tokenizer: microsoft/deberta-base # as in the released code
      label: 1
    simplicity: {model: imohammad12/GRS-complex-simple-classifier-DeBerta, label: 0} # 1 is complex
operations:
  paraphrase:
    kind: paraphrase
    threshold: 0.8
    model: imohammad12/GRS-Constrained-Paraphrasing-Bart
    beams: 5
    candidates: 1
    detector: {kind: attention, model: imohammad12/GRS-complex-simple-classifier-DeBerta, layer: 2}
  remove: {kind: remove, threshold: 1.1}
  extract: {kind: extract, threshold: 1.25}
