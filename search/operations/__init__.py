"""Edit operations. Each proposes candidates for a batch of drafts."""
