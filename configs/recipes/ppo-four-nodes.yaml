# See configs/accelerate/four-nodes.yaml. 32 sources a step for each of 32 GPUs. Not yet run.
extends: ppo-eight-gpus
steps: 400
batch_size: 1024
optimizer: {decay_steps: 500}
