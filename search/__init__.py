"""Revise sentences by edits: one loop, into which operations and a reward are plugged."""

from search.loop import Candidate, Draft, Operation, Search, Step, Why

__all__ = ["Candidate", "Draft", "Operation", "Search", "Step", "Why"]
