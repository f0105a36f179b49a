# grs-rl train student --out runs/student
# The paraphraser learns the edits that were labelled right. Two CPU cores are enough.
kind: distill
model: paraphraser
same_adapter: true
reward: judged # chooses among the edits that have no label, in --input or data.drafted
data:
  rounds: [drafts] # rewrites whose edits are labelled
  cuts: [cuts] # labelled cuts, of which the longer ones teach only the level `strong`
  least_uses: 10 # a rarer swap is also shown in excerpts
max_tokens: 56
batch_size: 40
micro_batch_size: 10
optimizer: {learning_rate: 1.5e-3, warmup_steps: 10, decay_steps: 520}
checkpoint_every: 25
validation: {every: 100}
