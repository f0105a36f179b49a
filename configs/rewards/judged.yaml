# Simplicity x meaning x acceptability, with meaning from the judge. It is the reward for training,
# reranking and distilling. Cheap experts come first, because a zero spares the models after it.
experts:
  # Exact guards: a falsehood or a lost name, number or gloss scores nothing.
  whole_text: {kind: whole_text}
  same_spelling: {kind: same_spelling}
  true_names: {kind: true_names}
  all_names: {kind: all_names}
  true_numbers: {kind: true_numbers}
  all_numbers: {kind: all_numbers}
  all_glosses: {kind: all_glosses}
  same_negation: {kind: same_negation}
  same_conditions: {kind: same_conditions}
  same_scope: {kind: same_scope}
  same_quotations: {kind: same_quotations}

  # The share of reading effort that is gone. The first gains count most. A copy gets nothing, so
  # that no attempt loses to it.
  ease: {kind: ease, power: 0.7}

  fits_judge: {kind: fits_judge} # 0 for a pair too long to be read whole
  soundness: {kind: soundness, power: 2} # the chance that every edit is right
  simplicity: {kind: simplicity, power: 0.5} # or sentences that stay hard would teach little
  acceptability: {kind: kept_acceptability, ramp: [0.1, 0.8], floor: 0.02} # against the source's own
