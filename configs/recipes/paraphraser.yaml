# grs-rl train paraphraser --out runs/paraphraser
# The start of `grs-ppo`, and the model that the GRS search paraphrases with.
# Your own data: --input FILE with the columns source and paraphrase.
kind: paraphraser
model: facebook/bart-large-cnn # or any other seq2seq model
data:
  corpus_size: 3100 # the easiest so many of the shipped pairs
  min_ease: 0 # the least share of reading effort that a paraphrase must save
  meaning_model: sentence-transformers/all-MiniLM-L6-v2 # for your own pairs
  min_meaning: 0.85 # the least cosine between the two sides of one
max_tokens: 96
batch_size: 16
micro_batch_size: 8 # short batches need little padding
lora: {rank: 8}
optimizer: {learning_rate: 1.2e-3, warmup_steps: 12, decay_steps: 200}
checkpoint_every: 50
