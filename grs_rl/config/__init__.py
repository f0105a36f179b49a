"""Typed configs, and the presets and overrides that fill them."""
