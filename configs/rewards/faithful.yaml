# 1 where the judge finds it likelier than not that no edit is wrong. An audit for reports.
experts:
  faithfulness: {kind: faithfulness, at_least: 0.5}
