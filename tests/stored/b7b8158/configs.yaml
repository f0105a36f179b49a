systems/best-of-8:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: model
  model: paraphraser
  max_tokens: 128
  best_of: 8
  temperature: 0.8
systems/edit:
  reward:
    experts:
      long_enough: {kind: length, at_least: 6}
      reading_ease: {kind: reading_ease}
      meaning: {kind: vector_margin, at_least: 0}
      length: {kind: length, power: -0.25}
      entities: {kind: entities}
      fluency: {kind: fluency, power: 0.5}
  kind: search
  max_steps: 5
  operations:
    substitute: {kind: substitute, threshold: 0.8, min_idf: 9, min_similarity: 0.45, same_tags: true}
    remove: {kind: remove, threshold: 1.1, min_words: 5, max_candidates: 10}
    extract: {kind: extract, threshold: 5.0, min_words: 5, max_candidates: 2}
    reorder: {kind: reorder, threshold: 1.25, max_candidates: 2}
systems/edit-bert:
  reward:
    experts:
      long_enough: {kind: length, at_least: 6}
      reading_ease: {kind: reading_ease}
      meaning: {kind: meaning, model: sentence-transformers/all-MiniLM-L6-v2, at_least: 0.6}
      length: {kind: length, power: -0.25}
      entities: {kind: entities}
      fluency: {kind: fluency, power: 0.5}
  kind: search
  max_steps: 4
  operations:
    substitute: {kind: substitute, threshold: 0.75, model: google-bert/bert-base-uncased, top_k: 5, min_idf: 9,
      min_similarity: 0.4}
    remove: {kind: remove, threshold: 1.05, min_words: 5}
    extract: {kind: extract, threshold: 1.2, min_words: 5, max_candidates: 2}
    reorder: {kind: reorder, threshold: 1.2, min_words: 2, to_front: true, max_candidates: 2}
systems/edit-ft-bert:
  reward:
    experts:
      long_enough: {kind: length, at_least: 6}
      reading_ease: {kind: reading_ease}
      meaning: {kind: meaning, model: sentence-transformers/all-MiniLM-L6-v2, at_least: 0.6}
      length: {kind: length, power: -0.25}
      entities: {kind: entities}
      fluency: {kind: fluency, power: 0.5}
  kind: search
  max_steps: 4
  operations:
    substitute: {kind: substitute, threshold: 0.75, model: mlm, top_k: 5, min_idf: 9, min_similarity: 0.4}
    remove: {kind: remove, threshold: 1.05, min_words: 5}
    extract: {kind: extract, threshold: 1.2, min_words: 5, max_candidates: 2}
    reorder: {kind: reorder, threshold: 1.2, min_words: 2, to_front: true, max_candidates: 2}
systems/grs:
  reward:
    experts:
      meaning: {kind: meaning, at_least: 0.7}
      acceptability: {kind: acceptability, at_least: 0.3}
      simplicity: {kind: simplicity}
  kind: search
  max_steps: 3
  operations:
    paraphrase:
      kind: paraphrase
      threshold: 0.8
      model: paraphraser
      beams: 4
      candidates: 4
      batch_size: 128
      remember: source
      detector: {kind: attention, layer: 3, words_only: true, min_idf: 7, spare_names: true}
    remove: {kind: remove, threshold: 1.1, max_candidates: 10}
    extract: {kind: extract, threshold: 1.25, max_candidates: 4}
systems/grs-dl:
  reward:
    experts:
      meaning: {kind: meaning, at_least: 0.7}
      acceptability: {kind: acceptability, at_least: 0.3}
      simplicity: {kind: simplicity}
  kind: search
  max_steps: 2
  operations:
    remove: {kind: remove, threshold: 1.1, max_candidates: 10}
    extract: {kind: extract, threshold: 1.25, max_candidates: 4}
systems/grs-pa:
  reward:
    experts:
      meaning: {kind: meaning, at_least: 0.7}
      acceptability: {kind: acceptability, at_least: 0.3}
      simplicity: {kind: simplicity}
  kind: search
  max_steps: 3
  operations:
    paraphrase:
      kind: paraphrase
      threshold: 0.8
      model: paraphraser
      beams: 4
      candidates: 4
      batch_size: 128
      remember: source
      detector: {kind: attention, layer: 3, words_only: true, min_idf: 7, spare_names: true}
systems/grs-pa-idf:
  reward:
    experts:
      meaning: {kind: meaning, at_least: 0.7}
      acceptability: {kind: acceptability, at_least: 0.3}
      simplicity: {kind: simplicity}
  kind: search
  max_steps: 3
  operations:
    paraphrase:
      kind: paraphrase
      threshold: 0.8
      model: paraphraser
      beams: 4
      candidates: 4
      batch_size: 128
      remember: source
      detector: {kind: idf, min_idf: 10, spare_names: true}
systems/grs-released:
  reward:
    experts:
      meaning: {kind: meaning, at_least: 0.7}
      simplicity: {kind: simplicity}
  kind: search
  operations:
    paraphrase:
      kind: paraphrase
      threshold: 0.8
      model: paraphraser
      beams: 5
      candidates: 5
      same_stem: true
      remember: source
      detector: {kind: attention, layer: 2, ratio: 1.3, words_only: true, min_idf: 7, spare_names: true}
systems/grs-thesis:
  reward:
    experts:
      meaning: {kind: meaning, at_least: 0.7}
      acceptability: {kind: acceptability, at_least: 0.3, model: imohammad12/GRS-Grammar-Checker-DeBerta,
        label: 1}
      simplicity: {kind: simplicity, model: imohammad12/GRS-complex-simple-classifier-DeBerta, label: 0}
  kind: search
  operations:
    paraphrase:
      kind: paraphrase
      threshold: 0.8
      model: imohammad12/GRS-Constrained-Paraphrasing-Bart
      beams: 5
      candidates: 1
      detector: {kind: attention, model: imohammad12/GRS-complex-simple-classifier-DeBerta, layer: 2}
    remove: {kind: remove, threshold: 1.1}
    extract: {kind: extract, threshold: 1.25}
systems/guided:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: search
  max_steps: 2
  operations:
    paraphrase:
      kind: paraphrase
      threshold: 1.0
      model: paraphraser
      beams: 4
      candidates: 4
      batch_size: 128
      detector: {kind: idf, min_idf: 11, spare_names: true}
    remove: {kind: remove, threshold: 1.0}
systems/identity: {kind: identity}
systems/paraphraser:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: model
  model: paraphraser
  max_tokens: 128
systems/policy:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: model
  model: policy
  max_tokens: 128
  copy_bonus: -2.0
  known_swaps: true
  drop_brackets: true
  safety_net: true
  level: medium
systems/policy-light:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: model
  model: policy
  max_tokens: 128
  copy_bonus: -2.0
  known_swaps: true
  drop_brackets: true
  safety_net: true
  level: light
systems/policy-strong:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: model
  model: policy
  max_tokens: 128
  copy_bonus: -2.0
  known_swaps: true
  drop_brackets: true
  safety_net: true
  level: strong
systems/policy-unguarded:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: model
  model: policy
  max_tokens: 128
  copy_bonus: -2.0
  known_swaps: false
  drop_brackets: false
  safety_net: false
  level: medium
rewards/edit:
  experts:
    long_enough: {kind: length, at_least: 6}
    reading_ease: {kind: reading_ease}
    meaning: {kind: vector_margin, at_least: 0}
    length: {kind: length, power: -0.25}
    entities: {kind: entities}
    fluency: {kind: fluency, power: 0.5}
rewards/edit-bert:
  experts:
    long_enough: {kind: length, at_least: 6}
    reading_ease: {kind: reading_ease}
    meaning: {kind: meaning, model: sentence-transformers/all-MiniLM-L6-v2, at_least: 0.6}
    length: {kind: length, power: -0.25}
    entities: {kind: entities}
    fluency: {kind: fluency, power: 0.5}
rewards/entailed:
  experts:
    entailment: {kind: entailment, at_least: 0.5}
rewards/grs:
  experts:
    meaning: {kind: meaning, at_least: 0.7}
    acceptability: {kind: acceptability, at_least: 0.3}
    simplicity: {kind: simplicity}
rewards/guarded:
  experts:
    well_formed: {kind: well_formed}
    no_repetition: {kind: no_repetition}
    real_words: {kind: real_words}
    nothing_invented: {kind: nothing_invented}
    same_logic: {kind: same_logic}
    same_roles: {kind: same_roles}
    same_limits: {kind: same_limits}
    no_opposites: {kind: no_opposites}
    same_grammar: {kind: same_grammar}
    same_articles: {kind: same_articles}
    nothing_lost: {kind: nothing_lost}
    nothing_cut: {kind: nothing_cut}
    known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
    length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
    rewriting:
      kind: rewriting
      ramp: [0, 0.55]
      floor: 0.12
    easier_words:
      kind: easier_words
      ramp: [-0.15, 0.5]
      weight: 3
    longest_sentence:
      kind: longest_sentence
      ramp: [32, 11]
      weight: 2.5
    compression:
      kind: compression
      ramp: [1.1, 0.8]
      weight: 1
    acceptability:
      kind: acceptability
      worst_sentence: true
      ramp: [0.1, 0.9]
    meaning:
      kind: meaning
      ramp: [0.78, 0.92]
    coverage:
      kind: coverage
      ramp: [0.78, 0.91]
    support:
      kind: support
      ramp: [0.68, 0.85]
    stand_ins:
      kind: stand_ins
      ramp: [0.6, 0.8]
    entailment:
      kind: entailment
      model: cross-encoder/nli-MiniLM2-L6-H768
      ramp: [0.3, 0.95]
    simplicity: {kind: simplicity, weight: 2}
rewards/guarded-strict:
  experts:
    well_formed: {kind: well_formed}
    no_repetition: {kind: no_repetition}
    real_words: {kind: real_words}
    nothing_invented: {kind: nothing_invented}
    same_logic: {kind: same_logic}
    same_roles: {kind: same_roles}
    same_limits: {kind: same_limits}
    no_opposites: {kind: no_opposites}
    same_grammar: {kind: same_grammar}
    same_articles: {kind: same_articles}
    nothing_lost: {kind: nothing_lost}
    nothing_cut: {kind: nothing_cut}
    known_swaps: {kind: known_swaps, at_least: 1, floor: 0}
    length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
    rewriting:
      kind: rewriting
      ramp: [0, 0.55]
      floor: 0.12
    easier_words:
      kind: easier_words
      ramp: [-0.15, 0.5]
      weight: 3
    longest_sentence:
      kind: longest_sentence
      ramp: [32, 11]
      weight: 2.5
    compression:
      kind: compression
      ramp: [1.1, 0.8]
      weight: 1
    acceptability:
      kind: acceptability
      worst_sentence: true
      ramp: [0.1, 0.9]
    meaning:
      kind: meaning
      ramp: [0.78, 0.92]
    coverage:
      kind: coverage
      ramp: [0.78, 0.91]
    support:
      kind: support
      ramp: [0.68, 0.85]
    stand_ins:
      kind: stand_ins
      ramp: [0.6, 0.8]
    entailment:
      kind: entailment
      model: cross-encoder/nli-MiniLM2-L6-H768
      ramp: [0.3, 0.95]
    simplicity: {kind: simplicity, weight: 2}
recipes/acceptability:
  kind: acceptability
  model: FacebookAI/roberta-base
  data: {rule_sentences: 2600}
  batch_size: 32
  micro_batch_size: 8
  lora: {rank: 8, skip_layers: 4}
  optimizer: {learning_rate: 0.0005, warmup_steps: 20, decay_steps: 400}
recipes/distill:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: distill
  model: paraphraser
  min_reward: 0.16
  teachers:
    copy_bonus: -2.5
    known_swaps: false
    rules: false
    samples: 1
    temperature: 0.6
    searches: [guided]
    search_sentences: 128
  data: {corpus_size: 2560}
  max_tokens: 64
  batch_size: 16
  micro_batch_size: 8
  lora: {rank: 8, layers: decoder}
  optimizer: {learning_rate: 0.0007, warmup_steps: 5, decay_steps: 150}
recipes/grpo:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: grpo
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  data: {corpus_size: 2000}
  max_tokens: 48
  steps: 100
  batch_size: 4
  samples_per_source: 6
  micro_batch_size: 6
  temperature: 0.7
  kl_coefficient: 0.01
  lora: {rank: 8}
  optimizer: {learning_rate: 0.0005}
  checkpoint_every: 10
recipes/mlm:
  kind: mlm
  model: google-bert/bert-base-uncased
  data: {corpus_size: 1500}
  batch_size: 32
  micro_batch_size: 16
  lora: {rank: 8, skip_layers: 6}
  optimizer: {learning_rate: 0.0005, warmup_steps: 5}
recipes/paraphraser:
  kind: paraphraser
  model: facebook/bart-base
  data: {corpus_size: 5500, meaning_model: sentence-transformers/all-MiniLM-L6-v2, min_meaning: 0.85,
    rule_sentences: 6500, substitution_model: google-bert/bert-base-uncased}
  max_tokens: 60
  batch_size: 32
  micro_batch_size: 8
  lora: {rank: 16}
  optimizer: {learning_rate: 0.0009, warmup_steps: 12, decay_steps: 290}
recipes/paraphraser-large:
  kind: paraphraser
  model: facebook/bart-large
  data: {corpus_size: 47000, meaning_model: sentence-transformers/all-MiniLM-L6-v2, min_meaning: 0.85,
    rule_sentences: 40000, substitution_model: google-bert/bert-base-uncased}
  max_tokens: 96
  batch_size: 64
  micro_batch_size: 32
  lora: {rank: 16}
  optimizer: {learning_rate: 3.0e-05, warmup_steps: 200, decay_steps: 3000}
  epochs: 3
  finetune: full
  checkpoint_every: 500
recipes/ppo:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: ppo
  model: paraphraser
  data: {corpus_size: 12000}
  steps: 200
  max_tokens: 64
  batch_size: 24
  micro_batch_size: 12
  finetune: lora
  lora: {rank: 8, layers: decoder}
  optimizer: {learning_rate: 0.0007, warmup_steps: 2}
  checkpoint_every: 5
  ppo: {samples_per_source: 6, rollout_batch_size: 144, temperature: 0.8, copy_bonus: 0, known_swaps: false,
    epochs: 1, minibatches: 5, clip: 0.2, kl_coefficient: 0.004}
recipes/ppo-eight-gpus:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: ppo
  model: runs/paraphraser-large
  data: {corpus_size: 60000}
  steps: 800
  max_tokens: 96
  batch_size: 256
  micro_batch_size: 32
  finetune: lora
  lora: {rank: 16, layers: all}
  optimizer: {learning_rate: 0.0003, warmup_steps: 10, decay_steps: 1000}
  checkpoint_every: 50
  ppo: {samples_per_source: 6, rollout_batch_size: 192, temperature: 0.8, copy_bonus: 0, known_swaps: false,
    epochs: 1, minibatches: 4, clip: 0.2, kl_coefficient: 0.004}
recipes/ppo-four-nodes:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: ppo
  model: runs/paraphraser-large
  data: {corpus_size: 60000}
  steps: 400
  max_tokens: 96
  batch_size: 1024
  micro_batch_size: 32
  finetune: lora
  lora: {rank: 16, layers: all}
  optimizer: {learning_rate: 0.0003, warmup_steps: 10, decay_steps: 500}
  checkpoint_every: 50
  ppo: {samples_per_source: 6, rollout_batch_size: 192, temperature: 0.8, copy_bonus: 0, known_swaps: false,
    epochs: 1, minibatches: 4, clip: 0.2, kl_coefficient: 0.004}
recipes/ppo-one-gpu:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: ppo
  model: runs/paraphraser-large
  data: {corpus_size: 60000}
  steps: 2000
  max_tokens: 96
  batch_size: 64
  micro_batch_size: 32
  finetune: lora
  lora: {rank: 16, layers: all}
  optimizer: {learning_rate: 0.0002, warmup_steps: 10, decay_steps: 2500}
  checkpoint_every: 50
  ppo: {samples_per_source: 6, rollout_batch_size: 192, temperature: 0.8, copy_bonus: 0, known_swaps: false,
    epochs: 1, minibatches: 4, clip: 0.2, kl_coefficient: 0.004}
recipes/ppo-shipped:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: ppo
  model: runs/distill
  data: {corpus_size: 12000}
  steps: 48
  max_tokens: 64
  batch_size: 32
  micro_batch_size: 12
  finetune: lora
  lora: {rank: 8, layers: decoder}
  optimizer: {learning_rate: 0.0005, warmup_steps: 2, decay_steps: 56}
  checkpoint_every: 5
  ppo: {samples_per_source: 5, rollout_batch_size: 160, temperature: 0.7, copy_bonus: -2.0, known_swaps: false,
    epochs: 1, minibatches: 4, clip: 0.2, kl_coefficient: 0.004}
  validation: {every: 12, test_set: asset-valid, limit: 200}
recipes/rloo:
  reward:
    experts:
      well_formed: {kind: well_formed}
      no_repetition: {kind: no_repetition}
      real_words: {kind: real_words}
      nothing_invented: {kind: nothing_invented}
      same_logic: {kind: same_logic}
      same_roles: {kind: same_roles}
      same_limits: {kind: same_limits}
      no_opposites: {kind: no_opposites}
      same_grammar: {kind: same_grammar}
      same_articles: {kind: same_articles}
      nothing_lost: {kind: nothing_lost}
      nothing_cut: {kind: nothing_cut}
      known_swaps: {kind: known_swaps, at_least: 1, floor: 0.5}
      length_ratio: {kind: length_ratio, at_least: 0.5, at_most: 1.3}
      rewriting:
        kind: rewriting
        ramp: [0, 0.55]
        floor: 0.12
      easier_words:
        kind: easier_words
        ramp: [-0.15, 0.5]
        weight: 3
      longest_sentence:
        kind: longest_sentence
        ramp: [32, 11]
        weight: 2.5
      compression:
        kind: compression
        ramp: [1.1, 0.8]
        weight: 1
      acceptability:
        kind: acceptability
        worst_sentence: true
        ramp: [0.1, 0.9]
      meaning:
        kind: meaning
        ramp: [0.78, 0.92]
      coverage:
        kind: coverage
        ramp: [0.78, 0.91]
      support:
        kind: support
        ramp: [0.68, 0.85]
      stand_ins:
        kind: stand_ins
        ramp: [0.6, 0.8]
      entailment:
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        ramp: [0.3, 0.95]
      simplicity: {kind: simplicity, weight: 2}
  kind: rloo
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  data: {corpus_size: 2000}
  max_tokens: 48
  steps: 100
  batch_size: 4
  samples_per_source: 6
  micro_batch_size: 6
  temperature: 0.7
  kl_coefficient: 0.01
  lora: {rank: 8}
  optimizer: {learning_rate: 0.0005}
  checkpoint_every: 10
recipes/simplicity:
  kind: simplicity
  model: FacebookAI/roberta-base
  data:
    corpora: [wiki, onestop]
    corpus_size: 11000
  batch_size: 32
  micro_batch_size: 8
  lora: {rank: 8, skip_layers: 4}
  optimizer: {learning_rate: 0.0005, warmup_steps: 20, decay_steps: 310}
