# The first release's policy, behind today's net. It edits little unless it is steered.
extends: paraphraser
model: first_policy
copy_bonus: -2.0 # as it was trained
known_swaps: true # push for edits, and accept them, only where a stand-in is vouched for
safety_net: true
