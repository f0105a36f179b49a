# 1 where an NLI model finds that the rewrite follows from its source. An audit for reports.
experts:
  entailment: {kind: entailment, at_least: 0.5}
