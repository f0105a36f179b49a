# The policy as PPO left it, with no net and no list of swaps.
extends: policy
known_swaps: false
safety_net: false
