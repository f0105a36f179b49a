# Equation 4.3 of the GRS thesis: the probability of being simple, behind two hard gates.
# It is the yardstick for comparisons. PPO games it, so train on `judged`.
experts:
  meaning: {kind: meaning, at_least: 0.7}
  acceptability: {kind: acceptability, at_least: 0.3}
  simplicity: {kind: simplicity}
