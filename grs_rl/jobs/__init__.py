"""Long jobs over files: streamed, resumable and shared between processes."""
