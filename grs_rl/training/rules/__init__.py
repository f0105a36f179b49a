"""Training examples made by rule from plain sentences."""
