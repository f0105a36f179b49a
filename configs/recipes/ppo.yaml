# grs-rl train ppo --input sentences.txt --out runs/policy
# Two CPU cores are enough. Without --input, it trains on Wikipedia, news and official text.
kind: ppo
model: paraphraser # any seq2seq checkpoint or run folder; also the KL reference
reward: judged
data:
  corpus_size: 12000 # sentences from the default corpora; your own file is used whole
steps: 200
max_tokens: 64 # longer sentences are few, and a batch waits for them
batch_size: 24 # sources a step, over all processes
micro_batch_size: 12 # episodes in one forward and backward pass: lower it to save memory
finetune: lora # or full
lora: {rank: 8, layers: decoder}
optimizer: {learning_rate: 7.0e-4, warmup_steps: 2}
checkpoint_every: 5
ppo:
  samples_per_source: 6 # each is judged against the mean of the others
  rollout_batch_size: 144 # episodes sampled at once
  temperature: 0.8 # hotter samples make mostly bad edits, which teaches copying
  copy_bonus: 0 # in nats; below 0, the policy tries more edits
  known_swaps: false # true: push for edits only where a stand-in is vouched for
  epochs: 1 # passes over a step's episodes
  minibatches: 5 # clipped updates a pass
  clip: 0.2
  kl_coefficient: 0.004 # set kl_target (nats a sentence) to make it adaptive
