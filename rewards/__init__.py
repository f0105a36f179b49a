"""Judge rewrites: batches of (source, candidate) in, a total and each expert's part out."""

from rewards.product import Product, Shape, Term
from rewards.score import Expert, Reward, Score

__all__ = ["Expert", "Product", "Reward", "Score", "Shape", "Term"]
