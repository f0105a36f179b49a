# grs-rl train policy --out runs/policy
# The shipped policy. It can go on: add --resume --steps N.
extends: ppo
steps: 682
micro_batch_size: 48
optimizer: {decay_steps: 740}
ppo: {samples_per_source: 8, rollout_batch_size: 192}
keep_every: 20
validation: {every: 40, test_set: asset-valid, limit: 100, keep_best: false}
