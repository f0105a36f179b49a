# The default system: the PPO-trained policy, with greedy decoding.
extends: paraphraser
model: policy
safety_net: true # take back an edit that breaks a guard, or that the judge finds risky
level: medium # or light, or strong
