# grs-rl train ppo --input sentences.txt --out runs/policy
# Two CPU cores are enough. Without --input, it trains on Wikipedia and news sentences.
kind: ppo
model: paraphraser # any seq2seq checkpoint or run folder; also the KL reference
reward: guarded
data:
  corpus_size: 20000 # sentences from the default corpora; your own file is used whole
steps: 200
batch_size: 8 # sources a step, over all processes
micro_batch_size: 8 # episodes in one forward and backward pass: lower it to save memory
finetune: lora # or full
lora: {rank: 8, layers: decoder}
optimizer: {learning_rate: 5.0e-4, warmup_steps: 3}
checkpoint_every: 20
ppo:
  samples_per_source: 6 # each is judged against the mean of the others
  temperature: 0.9
  epochs: 1 # passes over a step's episodes
  minibatches: 2 # clipped updates a pass
  clip: 0.2
  kl_coefficient: 0.004 # set kl_target (nats a sentence) to make it adaptive
