# grs-rl train judge-public --out runs/judge-0
# The shipped judge's first stage, on people's labels and planted faults alone.
extends: judge
data: {rounds: []}
optimizer: {decay_steps: 400}
