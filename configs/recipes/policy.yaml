# grs-rl train policy --out runs/policy
# `ppo` at the length of the shipped policy's training. It can go on: add --resume --steps N.
extends: ppo
steps: 120
keep_every: 20
validation: {every: 20, test_set: asset-valid, limit: 200}
