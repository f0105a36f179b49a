# Supervised by model-written examples, then PPO. It rewrites more freely than `policy`.
extends: policy
model: plain
judge:
  levels: {medium: 0.25} # the judge has not seen such recasts, and doubts good ones a little more
