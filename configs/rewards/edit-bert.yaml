# Edit-Unsup-TS's score with a sentence encoder as the meaning gate.
extends: edit
experts:
  meaning: {kind: meaning, model: sentence-transformers/all-MiniLM-L6-v2, at_least: 0.6}
