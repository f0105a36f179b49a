# Copies its input: the floor for every metric.
kind: identity
