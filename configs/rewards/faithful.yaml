# 1 where the judge trusts the rewrite. An audit for reports.
experts:
  faithfulness: {kind: faithfulness, at_least: 0.9} # on validation, 91% of right rewrites pass, and 41% of wrong ones
