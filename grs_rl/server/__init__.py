"""`grs-rl serve`: a loaded system behind a JSON API and a review page."""
