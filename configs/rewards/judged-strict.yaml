# `judged` for a policy that has to keep every fact, and is to shun a doubtful edit.
extends: judged
experts:
  soundness: {kind: soundness, power: 3} # without it, a long and doubtful cut still pays
  same_spelling: {kind: same_spelling}
  all_names: {kind: all_names}
  all_numbers: {kind: all_numbers}
  all_glosses: {kind: all_glosses}
