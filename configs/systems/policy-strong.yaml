# The policy at another level.
extends: policy
level: strong
