# grs-rl train judge --out runs/judge
extends: judge-public
