# The policy as PPO left it, with no text rule before, during or after its pass.
extends: policy
known_swaps: false
drop_brackets: false
safety_net: false
