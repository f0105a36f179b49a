"""A module for each format: it gives the prose, and takes the edits."""
