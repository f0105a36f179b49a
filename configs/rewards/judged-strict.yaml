# `judged` for a policy that has to keep every fact, and is to shun a doubtful edit.
extends: judged
experts:
  # A copy gets 0.23, so a wrong edit costs about what a right one gains.
  ease: {ramp: [-0.06, 0.4]}
  soundness: {kind: soundness, power: 3} # without it, a long and doubtful cut still pays
  same_quotations: {kind: same_quotations}
  same_spelling: {kind: same_spelling}
  all_names: {kind: all_names}
  all_numbers: {kind: all_numbers}
  all_glosses: {kind: all_glosses}
