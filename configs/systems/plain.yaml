# Supervised by model-written examples, then PPO. It rewrites more freely than `policy`.
extends: policy
model: plain
