# GRS with deletion alone.
extends: grs
operations: {paraphrase: null}
max_steps: 2
