# The default system: the PPO-trained policy, in one greedy pass.
extends: paraphraser
model: policy
safety_net: true # replace an output that invents or loses a name, a number or a negation
