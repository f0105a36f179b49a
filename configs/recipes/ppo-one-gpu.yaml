# accelerate launch --config_file configs/accelerate/one-gpu.yaml -m grs_rl train ppo-one-gpu --out runs/large
# BART-large on one GPU. Not yet run: the sizes and rates are starting points.
extends: ppo
model: runs/paraphraser-large # from `train paraphraser-large`; or `mended`
logged_samples: 48
steps: 2000
batch_size: 64
micro_batch_size: 32
lora: {rank: 16, layers: all}
optimizer: {learning_rate: 2.0e-4, warmup_steps: 10, decay_steps: 2500}
checkpoint_every: 50
ppo: {samples_per_source: 6, rollout_batch_size: 192, minibatches: 4}
