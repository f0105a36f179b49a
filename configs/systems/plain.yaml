# Supervised by model-written examples, then PPO. It helps more sentences than `policy`.
extends: policy
model: plain
