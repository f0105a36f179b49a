"""Several systems on one test set: outputs, statistics, tables and the report."""
