"""Make training data: corpus samples, planted faults, teachers' rewrites and selection."""
