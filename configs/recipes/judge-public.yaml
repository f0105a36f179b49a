# grs-rl train judge-public --out runs/judge-0
# A judge with no mended rewrites, from people's labels of swaps and from right paraphrases.
extends: judge
data: {rounds: []}
optimizer: {decay_steps: 300}
