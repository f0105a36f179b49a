"""A blind study: raters judge outputs without knowing which system wrote them."""
