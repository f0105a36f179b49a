"""Users' files and public corpora."""
