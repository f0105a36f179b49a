"""How long a rewrite may grow."""

import sys


def length_limit(source_tokens: int, room: int = sys.maxsize) -> int:
    """Enough for splits and explanations, but not for a model that never stops."""
    return min(room, source_tokens * 3 // 2 + 8)
