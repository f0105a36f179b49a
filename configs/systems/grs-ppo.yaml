# For benchmarks only: the paraphraser after PPO on `grs`, with no net. It often changes the meaning.
extends: paraphraser
model: grs-ppo
reward: grs # loaded only for best_of and alternatives
