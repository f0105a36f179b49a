# grs-rl train supervised --out runs/supervised
# grs-rl train plain --out runs/plain
# PPO after the model-written examples, so the result is supervised.
extends: ppo
model: runs/supervised
reward: judged
steps: 24
batch_size: 24
lora: {rank: 1}
optimizer: {learning_rate: 1.5e-3}
ppo:
  credit: sample # the edits of a recast are seldom right alone
  attempt_target: null
  temperature: 0.7
validation: {every: 12, test_set: asset-valid, limit: 100}
