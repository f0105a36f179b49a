# grs-rl train student --out runs/student
# BART learns the drafts' edits that were labelled right. Two CPU cores are enough.
kind: distill
model: facebook/bart-base
reward: judged # used only with --input, to pick among the teachers' rewrites
data:
  rounds: [drafts]
epochs: 2
max_tokens: 56
batch_size: 32
micro_batch_size: 8
lora: {rank: 32}
optimizer: {learning_rate: 8.0e-4, warmup_steps: 15, decay_steps: 900}
checkpoint_every: 25
validation: {every: 100}
