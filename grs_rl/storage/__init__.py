"""Safe files, locks and caches."""
