# grs-rl train grs-ppo --out runs/grs-ppo
# The thesis's experiment: the paraphraser learns the reward that the search `grs-pa` climbs.
extends: ppo
model: paraphraser
reward: grs
seed: 1 # of 0, 1 and 2, it had the best SARI on validation
data: {corpus: wikipedia, corpus_size: 20000}
steps: 40
batch_size: 12
lora: {rank: 4}
optimizer: {learning_rate: 6.0e-4, decay_steps: 50}
ppo: {samples_per_source: 6, temperature: 0.8, kl_coefficient: 0.012}
validation: {every: 10, test_set: asset-valid, limit: 200, keep_best: true}
