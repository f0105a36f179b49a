"""The first release's word-list guards and their tables.

They stay, with the same results, because stored configs such as `guarded` name them. Nothing new
may import them: `rewards.guards` has the exact rules, and the judge does the rest.
"""
