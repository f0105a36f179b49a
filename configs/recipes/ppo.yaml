# grs-rl train ppo --input sentences.txt --out runs/mine
# The shipped policy's recipe, only shorter. Two CPU cores are enough.
kind: ppo
model: student # any seq2seq checkpoint or run folder; also the KL reference
reward: judged-strict
data: # used without --input; your own file is used whole
  corpus: domains # Wikipedia, law, medicine and model-written letters
  corpus_size: 12000
steps: 20
max_tokens: 48 # longer sentences are few, and a batch waits for them
batch_size: 30 # sources a step, over all processes
micro_batch_size: 15 # episodes in one forward and backward pass: lower it to save memory
finetune: lora # or full
lora: {rank: 8, layers: decoder}
optimizer: {learning_rate: 6.0e-4, warmup_steps: 2, decay_steps: 200}
checkpoint_every: 5
ppo:
  samples_per_source: 4
  credit: edit # each edit is scored alone, against a copy; or sample
  rollout_batch_size: 120 # episodes sampled at once
  attempt_target: 1.5 # edits a sample. Without it, the policy learns to copy.
  temperature: 1.0
  epochs: 1 # passes over a step's episodes
  minibatches: 4 # clipped updates a pass; a source's samples stay in one
  clip: 0.2
  kl_coefficient: 0.004 # set kl_target (nats a sentence) to make it adaptive
validation: {every: 10, limit: 64} # on up to a tenth of the sentences, which are held out
