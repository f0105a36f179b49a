# grs-rl train policy --out runs/policy
# The shipped policy. It can go on: add --resume --steps N.
extends: ppo
steps: 320
keep_every: 20
validation: {every: 40, test_set: asset-valid, limit: 100, keep_best: false}
