# grs-rl train distill-search --out runs/distilled
# A baseline for `grs-ppo`: the paraphraser learns the outputs of the search `grs-pa`.
extends: distill
model: paraphraser
reward: grs
teachers: {samples: 0, searches: [grs-pa], search_sentences: null}
data: {corpus: wikipedia, corpus_size: 320}
max_tokens: 96
steps: 36
lora: {rank: 4}
optimizer: {decay_steps: 40}
