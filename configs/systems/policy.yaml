# The default system: the PPO-trained policy, in one greedy pass.
extends: paraphraser
model: policy
copy_bonus: -2.0 # as it was trained
known_swaps: true # push for edits, and accept them, only where a stand-in is vouched for
safety_net: true # take back an edit that breaks a guard, or that the judge finds risky
level: medium # or light, or strong
