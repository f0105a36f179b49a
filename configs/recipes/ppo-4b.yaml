# grs-rl train ppo-4b --out runs/4b
# A decoder-only model of 4 billion parameters on one GPU of 40 GB. It has not been run, so the
# rate is a starting point.
extends: ppo-one-gpu
model: Qwen/Qwen3-4B-Instruct-2507
prompt: "Rewrite this sentence in simpler words. Keep its meaning. Give only the rewrite.\n\n{text}"
precision: bf16 # of the frozen weights; the LoRA and its optimiser stay in fp32
gradient_checkpointing: true
micro_batch_size: 16
optimizer: {learning_rate: 5.0e-5}
ppo: {rollout_batch_size: 128}
# Its memory in GB, for 36 layers of width 2,560, 152,000 words and rows of 370 tokens:
#    8.0  frozen weights, 4 billion x 2 bytes
#    1.5  a LoRA of rank 16 with Adam's moments, and the reward's models
#   14.0  while sampling: keys and values, 128 rows x 370 x 147 KB, and a copy as rows fork
#   11.7  while learning: layers' inputs, and 3,200 tokens x 152,000 words x 4 bytes, five times over
