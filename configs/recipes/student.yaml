# grs-rl train student --out runs/student
# BART learns the drafts' edits that a label or the judge found right. PPO goes on from there.
kind: distill
model: facebook/bart-base
reward: judged # its judge chooses among the drafts' edits
data:
  rounds: [drafts] # rewrites whose edits are labelled
  least_uses: 16 # a rarer swap is also shown in excerpts
  drafted: 50000 # at most so many more sentences, whose edits the judge chooses
  cuts: [cuts] # labelled cuts of detail, which teach the level `strong`
epochs: 4
max_tokens: 72
batch_size: 256
micro_batch_size: 256 # on a CPU, set 8
lora: {rank: 16}
optimizer: {learning_rate: 1.5e-3, warmup_steps: 30, decay_steps: 1400}
checkpoint_every: 200
validation: {every: 200}
