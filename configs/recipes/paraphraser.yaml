# grs-rl train paraphraser --out runs/paraphraser
# The model that the student starts from and that the search paraphrases with.
# Your own data: --input FILE with the columns source and paraphrase,
# and --set data.sentences=FILE for the rules, which need `grs-rl fetch spacy wordnet`.
kind: paraphraser
model: facebook/bart-base
data:
  corpus_size: 5500 # paraphrase pairs
  meaning_model: sentence-transformers/all-MiniLM-L6-v2
  min_meaning: 0.85 # least cosine between the two sides of a pair
  rule_sentences: 6500 # plain sentences that rules trim, reword and split
  substitution_model: google-bert/bert-base-uncased
max_tokens: 60 # longer examples are few, and cost the most
batch_size: 32
micro_batch_size: 8
lora: {rank: 16}
optimizer: {learning_rate: 9.0e-4, warmup_steps: 12, decay_steps: 290}
