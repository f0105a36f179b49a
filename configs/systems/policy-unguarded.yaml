# The policy as PPO left it, with no net.
extends: policy
safety_net: false
