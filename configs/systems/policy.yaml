# The default system: the PPO-trained policy, in one greedy pass.
extends: paraphraser
model: policy
copy_bonus: -2.0 # as it was trained
safety_net: true # take back an edit that invents or loses a name, a number, a negation or the like
level: medium # or light, or strong
