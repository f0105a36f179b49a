"""Metrics that need a model, or that the user wrote."""
