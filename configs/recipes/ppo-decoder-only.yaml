# grs-rl train ppo-decoder-only --out runs/smol
# PPO for a small instruction-tuned model, so the result is not unsupervised. It takes the model,
# reward, sentences and number of samples of `rloo`.
extends: ppo
model: HuggingFaceTB/SmolLM2-135M-Instruct
data: {corpus_size: 2000}
max_tokens: 48
steps: 100
batch_size: 4
micro_batch_size: 24
lora: {rank: 8}
optimizer: {learning_rate: 5.0e-4, warmup_steps: 0, decay_steps: null}
ppo: {samples_per_source: 6, temperature: 0.7, kl_coefficient: 0.01}
validation: {every: 50, keep_best: false}
