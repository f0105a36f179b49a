# Simplicity x meaning x acceptability, with meaning from the judge. The default for training.
# Cheap experts come first, because a zero spares the models after it.
experts:
  # Exact guards: a falsehood scores nothing.
  whole_text: {kind: whole_text}
  true_names: {kind: true_names}
  true_numbers: {kind: true_numbers}
  same_negation: {kind: same_negation}
  same_conditions: {kind: same_conditions}
  same_scope: {kind: same_scope}
  same_quotations: {kind: same_quotations}

  # The share of reading effort that is gone. The first gains count most. A copy gets nothing, so
  # that no attempt loses to it.
  ease: {kind: ease, ramp: [0, 0.4], power: 0.75}

  fits_judge: {kind: fits_judge} # 0 for a pair too long to be read whole
  faithfulness: {kind: faithfulness, power: 1.5} # from the risk of each edit
  acceptability: {kind: kept_acceptability, ramp: [0.1, 0.8], floor: 0.02} # against the source's own
