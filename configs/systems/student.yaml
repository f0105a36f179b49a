# The policy's start, behind the policy's net.
extends: policy
model: mended
