# grs-rl train policy --out runs/policy
# `ppo` at the length of the shipped policy's training. It can go on: add --resume --steps N.
extends: ppo
steps: 1050
keep_every: 25
validation: {every: 50, test_set: asset-valid, limit: 100, keep_best: false}
