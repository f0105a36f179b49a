# Supervised by model-written examples, then PPO. It rewrites more freely than `policy`.
extends: policy
model: plain
judge:
  levels: {medium: 0.07, strong: 0.2} # its freer rewrites go wrong more often
