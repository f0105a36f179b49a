# The settings of the released code's best ASSET run, which differ from the thesis's text, on our
# models. Its deletion thresholds, unused in that run, were 1.2 and 2.0.
kind: search
reward:
  extends: grs
  experts: {acceptability: null}
operations:
  paraphrase:
    kind: paraphrase
    threshold: 0.8
    model: paraphraser
    beams: 5
    candidates: 5
    same_stem: true
    remember: source
    detector: {kind: attention, layer: 2, ratio: 1.3, words_only: true, min_idf: 7, spare_names: true}
