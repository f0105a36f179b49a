"""Easier words and phrases: where they might go, who proposes them, and which proved right."""
