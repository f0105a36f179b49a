# grs-rl train ppo --input sentences.txt --out runs/mine
# PPO from the mended paraphraser, on a reward that keeps every fact. Two CPU cores are enough.
kind: ppo
model: mended # any encoder-decoder or decoder-only checkpoint or run folder; also the KL reference
reward: judged
data: # used without --input; your own file is used whole
  corpus: domains # all the shipped sentences; or only those of wikipedia; or newsela
  corpus_size: 25000
steps: 40
max_tokens: 128 # as long as a sentence may be in use
batch_size: 24 # sources a step, over all processes
micro_batch_size: 24 # episodes in one forward and backward pass: lower it to save memory
finetune: lora # or full
lora: {rank: 3, layers: decoder}
optimizer: {learning_rate: 1.0e-3, warmup_steps: 2, decay_steps: 360}
checkpoint_every: 5
ppo:
  samples_per_source: 4 # each is scored against the mean of the others
  rollout_batch_size: 96 # episodes sampled at once
  temperature: 1.0
  unfinished_score: 0 # for a sample that never ends
  epochs: 1 # passes over a step's episodes
  minibatches: 2 # clipped updates a pass; a source's samples stay in one
  clip: 0.2
  gae_lambda: 1
  kl_coefficient: 0.003 # set kl_target (nats a sentence) to make it adaptive
validation: {every: 20, limit: 64, keep_best: true} # on sentences that are held out of training
