# Edit-Unsup-TS's score. Cheap gates come first, because a zero spares the models after it.
experts:
  long_enough: {kind: length, at_least: 6}
  reading_ease: {kind: reading_ease}
  meaning: {kind: vector_margin, at_least: 0}
  length: {kind: length, power: -0.25}
  entities: {kind: entities}
  fluency: {kind: fluency, power: 0.5}
