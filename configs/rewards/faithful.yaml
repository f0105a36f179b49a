# 1 where the judge trusts the rewrite. An audit for reports.
experts:
  faithfulness: {kind: faithfulness, at_least: 0.7} # where it agrees best with labels on validation
