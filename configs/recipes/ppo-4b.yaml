# grs-rl train ppo-4b --out runs/4b
# A decoder-only model of 4 billion parameters on one GPU of 40 GB. Not yet run: docs/gpus.md has the
# arithmetic, and the rate is a starting point.
extends: ppo-one-gpu
model: Qwen/Qwen3-4B-Instruct-2507
prompt: "Rewrite this sentence in simpler words. Keep its meaning. Give only the rewrite.\n\n{text}"
precision: bf16 # of the frozen weights; the LoRA and its optimiser stay in fp32
gradient_checkpointing: true
micro_batch_size: 16
optimizer: {learning_rate: 5.0e-5}
ppo: {rollout_batch_size: 128}
