# Supervised by model-written examples, then PPO.
extends: policy
model: plain
