# The default system: the PPO-trained policy, in one greedy pass.
extends: paraphraser
model: policy
copy_bonus: -2.0 # as it was trained
known_swaps: true # push for edits, and accept them, only where a stand-in is vouched for
drop_brackets: true # from a plain statement, before the model writes
safety_net: true # take back an edit that invents or loses a name, a number, a negation or the like
level: medium # or light, or strong
