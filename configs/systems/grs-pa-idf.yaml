# grs-pa with word rarity in place of attention. For the thesis's tables 5.5 and 5.7:
#   grs-rl compare grs-pa grs-pa-idf --test-set asset --out runs/detectors
extends: grs-pa
operations:
  paraphrase:
    detector: {kind: idf, min_idf: 10, spare_names: true}
