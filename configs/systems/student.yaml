# The policy's start: the paraphraser after its lessons, and before PPO. It has the policy's net.
extends: policy
model: student
