# grs-rl train distill --set reward=guarded --out runs/distill
# grs-rl train ppo-shipped --out runs/policy
# How the shipped policy was trained, on two CPU cores.
extends: ppo
model: runs/distill
reward: guarded
steps: 48
batch_size: 32
optimizer: {learning_rate: 5.0e-4, decay_steps: 56}
ppo:
  copy_bonus: -2.0 # part of the policy, in training and in use: see docs/train.md
  temperature: 0.7
  samples_per_source: 5
  rollout_batch_size: 160
  minibatches: 4
validation: {every: 12, test_set: asset-valid, limit: 200}
