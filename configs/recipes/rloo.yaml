# grs-rl train rloo --input sentences.txt --out runs/rloo
# As grpo, with TRL's leave-one-out trainer.
extends: grpo
kind: rloo
