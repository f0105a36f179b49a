"""Training recipes, and the loop and run folder that they share."""
