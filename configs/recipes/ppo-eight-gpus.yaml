# accelerate launch --config_file configs/accelerate/eight-gpus.yaml -m grs_rl train ppo-eight-gpus --out runs/large
# 32 sources a step for each GPU. Not yet run.
extends: ppo-one-gpu
steps: 800
batch_size: 256
optimizer: {learning_rate: 3.0e-4, decay_steps: 1000}
