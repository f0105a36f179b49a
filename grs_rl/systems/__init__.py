"""Simplifiers: sentences in, results out, in order."""
