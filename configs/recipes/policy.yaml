# grs-rl train policy --out runs/policy
# The first stage of the shipped policy, which `mends` follows. It can go on: add --resume --steps N.
extends: ppo
steps: 200
keep_every: 25
validation: {every: 50, test_set: asset-valid, limit: 100, keep_best: false}
