# Simplicity x meaning x acceptability, made safe to optimise. Cheap rules come first, because a
# zero spares the models after it.
experts:
  # Guards. A copy keeps some reward, so that doing nothing beats saying something false.
  well_formed: {kind: well_formed}
  no_repetition: {kind: no_repetition}
  real_words: {kind: real_words}
  nothing_invented: {kind: nothing_invented}
  same_logic: {kind: same_logic}
  same_roles: {kind: same_roles}
  same_limits: {kind: same_limits}
  no_opposites: {kind: no_opposites}
  same_grammar: {kind: same_grammar}
  same_articles: {kind: same_articles}
  nothing_lost: {kind: nothing_lost}
  nothing_cut: {kind: nothing_cut}
  known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5} # doubtful, not always wrong
  length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
  rewriting: {kind: rewriting, ramp: [0, 0.55], floor: 0.12} # a token edit is nearly a copy

  # Simplicity is a weighted mean. Each ramp stops rising at a target, so overshooting earns nothing.
  easier_words: {kind: easier_words, ramp: [-0.15, 0.5], weight: 3}
  longest_sentence: {kind: longest_sentence, ramp: [32, 11], weight: 2.5}
  compression: {kind: compression, ramp: [1.1, 0.8], weight: 1}

  # Acceptability, of the worst sentence.
  acceptability: {kind: acceptability, worst_sentence: true, ramp: [0.1, 0.9]}

  # Meaning: of the whole, of what was dropped, of what was added, and of what was replaced.
  meaning: {kind: meaning, ramp: [0.78, 0.92]}
  coverage: {kind: coverage, ramp: [0.78, 0.91]}
  support: {kind: support, ramp: [0.68, 0.85]}
  stand_ins: {kind: stand_ins, ramp: [0.6, 0.8]}
  entailment: {kind: entailment, model: cross-encoder/nli-MiniLM2-L6-H768, ramp: [0.3, 0.95]}

  simplicity: {kind: simplicity, weight: 2}
