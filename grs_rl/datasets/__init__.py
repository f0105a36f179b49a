"""Training examples. Those that ship are in `files/`, each with its card."""
