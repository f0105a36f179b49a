"""Turn a model into the files that the engine runs. Only this part needs torch."""
