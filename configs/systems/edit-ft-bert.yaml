# Edit-Unsup-TS, with substitutes from BERT fine-tuned on selected simple sentences.
# For your own: --set operations.substitute.model=RUN_DIR
extends: edit-bert
operations:
  substitute: {model: mlm}
