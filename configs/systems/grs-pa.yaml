# GRS with paraphrasing alone.
extends: grs
operations: {remove: null, extract: null}
