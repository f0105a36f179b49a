# The policy without its safety net: what PPO alone added to the paraphraser.
extends: policy
safety_net: false
