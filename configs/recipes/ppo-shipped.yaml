# grs-rl train distill --set model=paraphraser --set reward=guarded --set teachers.copy_bonus=-2.5 --out runs/distill
# grs-rl train ppo-shipped --out runs/first-policy
# The PPO settings of `first_policy`. Today's are in policy.yaml.
kind: ppo
model: runs/distill
reward: guarded
data: {corpus_size: 12000}
steps: 48
max_tokens: 64
batch_size: 32
micro_batch_size: 12
lora: {rank: 8, layers: decoder}
optimizer: {learning_rate: 5.0e-4, warmup_steps: 2, decay_steps: 56}
checkpoint_every: 5
ppo:
  copy_bonus: -2.0 # part of the policy, in training and in use: see docs/train.md
  temperature: 0.7
  samples_per_source: 5
  rollout_batch_size: 160
  minibatches: 4
  kl_coefficient: 0.004
validation: {every: 12, test_set: asset-valid, limit: 200}
