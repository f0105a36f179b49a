# GRS with deletion alone.
extends: grs
operations: {paraphrase: null}
