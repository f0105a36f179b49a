# Supervised by model-written examples, then PPO. It rewrites more freely than `policy`.
extends: policy
model: plain
judge:
  levels: {medium: 0.4, strong: 0.55} # the judge has not seen such recasts, and doubts good ones
