# Equation 4.3 of the GRS thesis: the probability of being simple, behind two hard gates.
# Its two adapters never change, so its scores compare across releases. Its gates let many changes
# of meaning through, so train on `judged` for anything but a benchmark.
experts:
  meaning: {kind: meaning, at_least: 0.7}
  acceptability: {kind: acceptability, at_least: 0.3}
  simplicity: {kind: simplicity}
