# grs-rl train grpo --input sentences.txt --out runs/grpo
# A decoder-only policy, trained by TRL (pip install trl). It starts from instruction-tuned
# weights, so it is not unsupervised.
kind: grpo
model: HuggingFaceTB/SmolLM2-135M-Instruct
reward: judged
data:
  corpus_size: 2000
max_tokens: 48 # of a source, and of a rewrite
steps: 100
batch_size: 4 # sources a step, over all processes
samples_per_source: 6
micro_batch_size: 6
temperature: 0.7
kl_coefficient: 0.01
lora: {rank: 8}
optimizer: {learning_rate: 5.0e-4}
checkpoint_every: 10
validation: {every: 50, limit: 64}
