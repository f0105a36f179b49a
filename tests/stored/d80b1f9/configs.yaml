systems/best-of-8:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: 0.0
  known_swaps: false
  model: paraphraser
  beams: 1
  temperature: 0.8
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: false
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.2, strong: 0.35}
  drop_brackets: false
  level: medium
  best_of: 8
  alternatives: 0
  reward:
    experts:
      well_formed: {floor: 0.0, power: 1.0, kind: well_formed}
      no_repetition: {floor: 0.0, power: 1.0, kind: no_repetition}
      real_words: {floor: 0.0, power: 1.0, kind: real_words}
      nothing_invented: {floor: 0.0, power: 1.0, kind: nothing_invented}
      same_logic: {floor: 0.0, power: 1.0, kind: same_logic}
      same_roles: {floor: 0.0, power: 1.0, kind: same_roles}
      same_limits: {floor: 0.0, power: 1.0, kind: same_limits}
      no_opposites: {floor: 0.0, power: 1.0, kind: no_opposites}
      same_grammar: {floor: 0.0, power: 1.0, kind: same_grammar}
      same_articles: {floor: 0.0, power: 1.0, kind: same_articles}
      nothing_lost: {floor: 0.0, power: 1.0, kind: nothing_lost}
      nothing_cut: {floor: 0.0, power: 1.0, kind: nothing_cut}
      known_swaps: {at_least: 1.0, floor: 0.0, power: 1.0, kind: known_swaps}
      length_ratio: {at_least: 0.5, at_most: 1.3, floor: 0.0, power: 1.0, kind: length_ratio}
      rewriting:
        ramp: [0.0, 0.55]
        floor: 0.12
        power: 1.0
        kind: rewriting
      easier_words:
        ramp: [-0.15, 0.5]
        floor: 0.0
        power: 1.0
        weight: 3.0
        kind: easier_words
      longest_sentence:
        ramp: [32.0, 11.0]
        floor: 0.0
        power: 1.0
        weight: 2.5
        kind: longest_sentence
      compression:
        ramp: [1.1, 0.8]
        floor: 0.0
        power: 1.0
        weight: 1.0
        kind: compression
      acceptability:
        ramp: [0.1, 0.9]
        floor: 0.0
        power: 1.0
        kind: acceptability
        model: acceptability
        label: 1
        worst_sentence: true
      meaning:
        ramp: [0.78, 0.92]
        floor: 0.0
        power: 1.0
        kind: meaning
        model: sentence-transformers/paraphrase-mpnet-base-v2
      coverage:
        ramp: [0.78, 0.91]
        floor: 0.0
        power: 1.0
        kind: coverage
        model: sentence-transformers/paraphrase-mpnet-base-v2
      support:
        ramp: [0.68, 0.85]
        floor: 0.0
        power: 1.0
        kind: support
        model: sentence-transformers/paraphrase-mpnet-base-v2
      stand_ins:
        ramp: [0.6, 0.8]
        floor: 0.0
        power: 1.0
        kind: stand_ins
        model: sentence-transformers/paraphrase-mpnet-base-v2
      entailment:
        ramp: [0.3, 0.95]
        floor: 0.0
        power: 1.0
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        label: entailment
      simplicity: {floor: 0.0, power: 1.0, weight: 2.0, kind: simplicity, model: simplicity, label: 1}
systems/edit:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      long_enough: {at_least: 6.0, floor: 0.0, power: 1.0, kind: length}
      reading_ease: {floor: 0.0, power: 1.0, kind: reading_ease}
      meaning: {at_least: 0.0, floor: 0.0, power: 1.0, kind: vector_margin, model: en_core_web_md}
      length: {floor: 0.0, power: -0.25, kind: length}
      entities: {floor: 0.0, power: 1.0, kind: entities, model: en_core_web_md}
      fluency: {floor: 0.0, power: 0.5, kind: fluency, model: distilbert/distilgpt2}
  operations:
    substitute: {threshold: 0.8, kind: substitute, top_k: 5, vectors: sentence-transformers/all-MiniLM-L6-v2, min_idf: 9.0, min_similarity: 0.45, same_tags: true}
    remove: {threshold: 1.1, kind: remove, min_words: 5, max_candidates: 10}
    extract: {threshold: 5.0, kind: extract, min_words: 5, max_candidates: 2}
    reorder: {threshold: 1.25, kind: reorder, min_words: 1, to_front: false, max_candidates: 2}
  parser: {spacy: en_core_web_md}
  max_steps: 5
  keep: last
systems/edit-bert:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      long_enough: {at_least: 6.0, floor: 0.0, power: 1.0, kind: length}
      reading_ease: {floor: 0.0, power: 1.0, kind: reading_ease}
      meaning: {at_least: 0.6, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/all-MiniLM-L6-v2}
      length: {floor: 0.0, power: -0.25, kind: length}
      entities: {floor: 0.0, power: 1.0, kind: entities, model: en_core_web_md}
      fluency: {floor: 0.0, power: 0.5, kind: fluency, model: distilbert/distilgpt2}
  operations:
    substitute: {threshold: 0.75, kind: substitute, model: google-bert/bert-base-uncased, top_k: 5, vectors: sentence-transformers/all-MiniLM-L6-v2, min_idf: 9.0, min_similarity: 0.4, same_tags: false}
    remove: {threshold: 1.05, kind: remove, min_words: 5}
    extract: {threshold: 1.2, kind: extract, min_words: 5, max_candidates: 2}
    reorder: {threshold: 1.2, kind: reorder, min_words: 2, to_front: true, max_candidates: 2}
  parser: {spacy: en_core_web_md}
  max_steps: 4
  keep: last
systems/edit-ft-bert:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      long_enough: {at_least: 6.0, floor: 0.0, power: 1.0, kind: length}
      reading_ease: {floor: 0.0, power: 1.0, kind: reading_ease}
      meaning: {at_least: 0.6, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/all-MiniLM-L6-v2}
      length: {floor: 0.0, power: -0.25, kind: length}
      entities: {floor: 0.0, power: 1.0, kind: entities, model: en_core_web_md}
      fluency: {floor: 0.0, power: 0.5, kind: fluency, model: distilbert/distilgpt2}
  operations:
    substitute: {threshold: 0.75, kind: substitute, model: mlm, top_k: 5, vectors: sentence-transformers/all-MiniLM-L6-v2, min_idf: 9.0, min_similarity: 0.4, same_tags: false}
    remove: {threshold: 1.05, kind: remove, min_words: 5}
    extract: {threshold: 1.2, kind: extract, min_words: 5, max_candidates: 2}
    reorder: {threshold: 1.2, kind: reorder, min_words: 2, to_front: true, max_candidates: 2}
  parser: {spacy: en_core_web_md}
  max_steps: 4
  keep: last
systems/first-policy:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: -2.0
  known_swaps: true
  model: first_policy
  beams: 1
  temperature: 1.0
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: true
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.2, strong: 0.35}
  drop_brackets: false
  level: medium
  best_of: 1
  alternatives: 0
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
systems/grs:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      meaning: {at_least: 0.7, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/paraphrase-mpnet-base-v2}
      acceptability: {at_least: 0.3, floor: 0.0, power: 1.0, kind: acceptability, model: acceptability, label: 1, worst_sentence: false}
      simplicity: {floor: 0.0, power: 1.0, kind: simplicity, model: simplicity, label: 1}
  operations:
    paraphrase:
      model: paraphraser
      beams: 4
      temperature: 1.0
      max_tokens: 128
      batch_size: 128
      threshold: 0.8
      kind: paraphrase
      detector: {min_idf: 7.0, spare_names: true, kind: attention, model: simplicity, layer: 3, ratio: 1.0, words_only: true}
      candidates: 4
      same_stem: false
      remember: source
    remove: {threshold: 1.1, kind: remove, min_words: 3, max_candidates: 10}
    extract: {threshold: 1.25, kind: extract, min_words: 3, max_candidates: 4}
  parser: {spacy: en_core_web_md}
  max_steps: 3
  keep: last
systems/grs-dl:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      meaning: {at_least: 0.7, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/paraphrase-mpnet-base-v2}
      acceptability: {at_least: 0.3, floor: 0.0, power: 1.0, kind: acceptability, model: acceptability, label: 1, worst_sentence: false}
      simplicity: {floor: 0.0, power: 1.0, kind: simplicity, model: simplicity, label: 1}
  operations:
    remove: {threshold: 1.1, kind: remove, min_words: 3, max_candidates: 10}
    extract: {threshold: 1.25, kind: extract, min_words: 3, max_candidates: 4}
  parser: {spacy: en_core_web_md}
  max_steps: 2
  keep: last
systems/grs-pa:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      meaning: {at_least: 0.7, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/paraphrase-mpnet-base-v2}
      acceptability: {at_least: 0.3, floor: 0.0, power: 1.0, kind: acceptability, model: acceptability, label: 1, worst_sentence: false}
      simplicity: {floor: 0.0, power: 1.0, kind: simplicity, model: simplicity, label: 1}
  operations:
    paraphrase:
      model: paraphraser
      beams: 4
      temperature: 1.0
      max_tokens: 128
      batch_size: 128
      threshold: 0.8
      kind: paraphrase
      detector: {min_idf: 7.0, spare_names: true, kind: attention, model: simplicity, layer: 3, ratio: 1.0, words_only: true}
      candidates: 4
      same_stem: false
      remember: source
  parser: {spacy: en_core_web_md}
  max_steps: 3
  keep: last
systems/grs-pa-idf:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      meaning: {at_least: 0.7, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/paraphrase-mpnet-base-v2}
      acceptability: {at_least: 0.3, floor: 0.0, power: 1.0, kind: acceptability, model: acceptability, label: 1, worst_sentence: false}
      simplicity: {floor: 0.0, power: 1.0, kind: simplicity, model: simplicity, label: 1}
  operations:
    paraphrase:
      model: paraphraser
      beams: 4
      temperature: 1.0
      max_tokens: 128
      batch_size: 128
      threshold: 0.8
      kind: paraphrase
      detector: {min_idf: 10.0, spare_names: true, kind: idf}
      candidates: 4
      same_stem: false
      remember: source
  parser: {spacy: en_core_web_md}
  max_steps: 3
  keep: last
systems/grs-released:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      meaning: {at_least: 0.7, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/paraphrase-mpnet-base-v2}
      simplicity: {floor: 0.0, power: 1.0, kind: simplicity, model: simplicity, label: 1}
  operations:
    paraphrase:
      model: paraphraser
      beams: 5
      temperature: 1.0
      max_tokens: 128
      batch_size: 64
      threshold: 0.8
      kind: paraphrase
      detector: {min_idf: 7.0, spare_names: true, kind: attention, model: simplicity, layer: 2, ratio: 1.3, words_only: true}
      candidates: 5
      same_stem: true
      remember: source
  parser: {spacy: en_core_web_md}
  keep: last
systems/grs-thesis:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      meaning: {at_least: 0.7, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/paraphrase-mpnet-base-v2}
      acceptability: {at_least: 0.3, floor: 0.0, power: 1.0, tokenizer: microsoft/deberta-base, kind: acceptability, model: imohammad12/GRS-Grammar-Checker-DeBerta, label: 1, worst_sentence: false}
      simplicity: {floor: 0.0, power: 1.0, kind: simplicity, model: imohammad12/GRS-complex-simple-classifier-DeBerta, label: 0}
  operations:
    paraphrase:
      model: imohammad12/GRS-Constrained-Paraphrasing-Bart
      beams: 5
      temperature: 1.0
      max_tokens: 128
      batch_size: 64
      threshold: 0.8
      kind: paraphrase
      detector: {min_idf: 0.0, spare_names: false, kind: attention, model: imohammad12/GRS-complex-simple-classifier-DeBerta, layer: 2, ratio: 1.0, words_only: false}
      candidates: 1
      same_stem: false
      remember: nothing
    remove: {threshold: 1.1, kind: remove, min_words: 3}
    extract: {threshold: 1.25, kind: extract, min_words: 3}
  parser: {spacy: en_core_web_md}
  keep: last
systems/guided:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      well_formed: {floor: 0.0, power: 1.0, kind: well_formed}
      no_repetition: {floor: 0.0, power: 1.0, kind: no_repetition}
      real_words: {floor: 0.0, power: 1.0, kind: real_words}
      nothing_invented: {floor: 0.0, power: 1.0, kind: nothing_invented}
      same_logic: {floor: 0.0, power: 1.0, kind: same_logic}
      same_roles: {floor: 0.0, power: 1.0, kind: same_roles}
      same_limits: {floor: 0.0, power: 1.0, kind: same_limits}
      no_opposites: {floor: 0.0, power: 1.0, kind: no_opposites}
      same_grammar: {floor: 0.0, power: 1.0, kind: same_grammar}
      same_articles: {floor: 0.0, power: 1.0, kind: same_articles}
      nothing_lost: {floor: 0.0, power: 1.0, kind: nothing_lost}
      nothing_cut: {floor: 0.0, power: 1.0, kind: nothing_cut}
      known_swaps: {at_least: 1.0, floor: 0.0, power: 1.0, kind: known_swaps}
      length_ratio: {at_least: 0.5, at_most: 1.3, floor: 0.0, power: 1.0, kind: length_ratio}
      rewriting:
        ramp: [0.0, 0.55]
        floor: 0.12
        power: 1.0
        kind: rewriting
      easier_words:
        ramp: [-0.15, 0.5]
        floor: 0.0
        power: 1.0
        weight: 3.0
        kind: easier_words
      longest_sentence:
        ramp: [32.0, 11.0]
        floor: 0.0
        power: 1.0
        weight: 2.5
        kind: longest_sentence
      compression:
        ramp: [1.1, 0.8]
        floor: 0.0
        power: 1.0
        weight: 1.0
        kind: compression
      acceptability:
        ramp: [0.1, 0.9]
        floor: 0.0
        power: 1.0
        kind: acceptability
        model: acceptability
        label: 1
        worst_sentence: true
      meaning:
        ramp: [0.78, 0.92]
        floor: 0.0
        power: 1.0
        kind: meaning
        model: sentence-transformers/paraphrase-mpnet-base-v2
      coverage:
        ramp: [0.78, 0.91]
        floor: 0.0
        power: 1.0
        kind: coverage
        model: sentence-transformers/paraphrase-mpnet-base-v2
      support:
        ramp: [0.68, 0.85]
        floor: 0.0
        power: 1.0
        kind: support
        model: sentence-transformers/paraphrase-mpnet-base-v2
      stand_ins:
        ramp: [0.6, 0.8]
        floor: 0.0
        power: 1.0
        kind: stand_ins
        model: sentence-transformers/paraphrase-mpnet-base-v2
      entailment:
        ramp: [0.3, 0.95]
        floor: 0.0
        power: 1.0
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        label: entailment
      simplicity: {floor: 0.0, power: 1.0, weight: 2.0, kind: simplicity, model: simplicity, label: 1}
  operations:
    paraphrase:
      model: paraphraser
      beams: 4
      temperature: 1.0
      max_tokens: 128
      batch_size: 128
      threshold: 1.0
      kind: paraphrase
      detector: {min_idf: 11.0, spare_names: true, kind: idf}
      candidates: 4
      same_stem: false
      remember: nothing
    remove: {threshold: 1.0, kind: remove, min_words: 3}
  parser: {spacy: en_core_web_md}
  max_steps: 2
  keep: last
systems/identity:
  keep_words: []
  kind: identity
systems/judged-search:
  device: auto
  precision: auto
  keep_words: []
  kind: search
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
  operations:
    paraphrase:
      model: paraphraser
      beams: 4
      temperature: 1.0
      max_tokens: 128
      batch_size: 128
      threshold: 1.0
      kind: paraphrase
      detector: {min_idf: 7.0, spare_names: true, kind: attention, model: simplicity, layer: 3, ratio: 1.0, words_only: true}
      candidates: 4
      same_stem: false
      remember: source
    remove: {threshold: 1.0, kind: remove, min_words: 3, max_candidates: 4}
  parser: {spacy: en_core_web_md}
  max_steps: 3
  keep: last
systems/paraphraser:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: 0.0
  known_swaps: false
  model: paraphraser
  beams: 1
  temperature: 1.0
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: false
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.2, strong: 0.35}
  drop_brackets: false
  level: medium
  best_of: 1
  alternatives: 0
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
systems/plain:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: 0.0
  known_swaps: false
  model: plain
  beams: 1
  temperature: 1.0
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: true
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.4, strong: 0.55}
  drop_brackets: false
  level: medium
  best_of: 1
  alternatives: 0
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
systems/policy:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: 0.0
  known_swaps: false
  model: policy
  beams: 1
  temperature: 1.0
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: true
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.2, strong: 0.35}
  drop_brackets: false
  level: medium
  best_of: 1
  alternatives: 0
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
systems/policy-light:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: 0.0
  known_swaps: false
  model: policy
  beams: 1
  temperature: 1.0
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: true
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.2, strong: 0.35}
  drop_brackets: false
  level: light
  best_of: 1
  alternatives: 0
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
systems/policy-strong:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: 0.0
  known_swaps: false
  model: policy
  beams: 1
  temperature: 1.0
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: true
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.2, strong: 0.35}
  drop_brackets: false
  level: strong
  best_of: 1
  alternatives: 0
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
systems/policy-unguarded:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: 0.0
  known_swaps: false
  model: policy
  beams: 1
  temperature: 1.0
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: false
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.2, strong: 0.35}
  drop_brackets: false
  level: medium
  best_of: 1
  alternatives: 0
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
systems/student:
  device: auto
  precision: auto
  keep_words: []
  copy_bonus: 0.0
  known_swaps: false
  model: student
  beams: 1
  temperature: 1.0
  max_tokens: 128
  batch_size: 64
  kind: model
  safety_net: true
  judge:
    model: judge
    levels: {light: 0.1, medium: 0.2, strong: 0.35}
  drop_brackets: false
  level: medium
  best_of: 1
  alternatives: 0
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
rewards/edit:
  experts:
    long_enough: {at_least: 6.0, floor: 0.0, power: 1.0, kind: length}
    reading_ease: {floor: 0.0, power: 1.0, kind: reading_ease}
    meaning: {at_least: 0.0, floor: 0.0, power: 1.0, kind: vector_margin, model: en_core_web_md}
    length: {floor: 0.0, power: -0.25, kind: length}
    entities: {floor: 0.0, power: 1.0, kind: entities, model: en_core_web_md}
    fluency: {floor: 0.0, power: 0.5, kind: fluency, model: distilbert/distilgpt2}
rewards/edit-bert:
  experts:
    long_enough: {at_least: 6.0, floor: 0.0, power: 1.0, kind: length}
    reading_ease: {floor: 0.0, power: 1.0, kind: reading_ease}
    meaning: {at_least: 0.6, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/all-MiniLM-L6-v2}
    length: {floor: 0.0, power: -0.25, kind: length}
    entities: {floor: 0.0, power: 1.0, kind: entities, model: en_core_web_md}
    fluency: {floor: 0.0, power: 0.5, kind: fluency, model: distilbert/distilgpt2}
rewards/entailed:
  experts:
    entailment: {at_least: 0.5, floor: 0.0, power: 1.0, kind: entailment, model: facebook/bart-large-mnli, label: entailment}
rewards/faithful:
  experts:
    faithfulness: {at_least: 0.7, floor: 0.0, power: 1.0, kind: faithfulness, model: judge}
rewards/grs:
  experts:
    meaning: {at_least: 0.7, floor: 0.0, power: 1.0, kind: meaning, model: sentence-transformers/paraphrase-mpnet-base-v2}
    acceptability: {at_least: 0.3, floor: 0.0, power: 1.0, kind: acceptability, model: acceptability, label: 1, worst_sentence: false}
    simplicity: {floor: 0.0, power: 1.0, kind: simplicity, model: simplicity, label: 1}
rewards/guarded:
  experts:
    well_formed: {floor: 0.0, power: 1.0, kind: well_formed}
    no_repetition: {floor: 0.0, power: 1.0, kind: no_repetition}
    real_words: {floor: 0.0, power: 1.0, kind: real_words}
    nothing_invented: {floor: 0.0, power: 1.0, kind: nothing_invented}
    same_logic: {floor: 0.0, power: 1.0, kind: same_logic}
    same_roles: {floor: 0.0, power: 1.0, kind: same_roles}
    same_limits: {floor: 0.0, power: 1.0, kind: same_limits}
    no_opposites: {floor: 0.0, power: 1.0, kind: no_opposites}
    same_grammar: {floor: 0.0, power: 1.0, kind: same_grammar}
    same_articles: {floor: 0.0, power: 1.0, kind: same_articles}
    nothing_lost: {floor: 0.0, power: 1.0, kind: nothing_lost}
    nothing_cut: {floor: 0.0, power: 1.0, kind: nothing_cut}
    known_swaps: {at_least: 1.0, floor: 0.5, power: 1.0, kind: known_swaps}
    length_ratio: {at_least: 0.5, at_most: 1.3, floor: 0.0, power: 1.0, kind: length_ratio}
    rewriting:
      ramp: [0.0, 0.55]
      floor: 0.12
      power: 1.0
      kind: rewriting
    easier_words:
      ramp: [-0.15, 0.5]
      floor: 0.0
      power: 1.0
      weight: 3.0
      kind: easier_words
    longest_sentence:
      ramp: [32.0, 11.0]
      floor: 0.0
      power: 1.0
      weight: 2.5
      kind: longest_sentence
    compression:
      ramp: [1.1, 0.8]
      floor: 0.0
      power: 1.0
      weight: 1.0
      kind: compression
    acceptability:
      ramp: [0.1, 0.9]
      floor: 0.0
      power: 1.0
      kind: acceptability
      model: acceptability
      label: 1
      worst_sentence: true
    meaning:
      ramp: [0.78, 0.92]
      floor: 0.0
      power: 1.0
      kind: meaning
      model: sentence-transformers/paraphrase-mpnet-base-v2
    coverage:
      ramp: [0.78, 0.91]
      floor: 0.0
      power: 1.0
      kind: coverage
      model: sentence-transformers/paraphrase-mpnet-base-v2
    support:
      ramp: [0.68, 0.85]
      floor: 0.0
      power: 1.0
      kind: support
      model: sentence-transformers/paraphrase-mpnet-base-v2
    stand_ins:
      ramp: [0.6, 0.8]
      floor: 0.0
      power: 1.0
      kind: stand_ins
      model: sentence-transformers/paraphrase-mpnet-base-v2
    entailment:
      ramp: [0.3, 0.95]
      floor: 0.0
      power: 1.0
      kind: entailment
      model: cross-encoder/nli-MiniLM2-L6-H768
      label: entailment
    simplicity: {floor: 0.0, power: 1.0, weight: 2.0, kind: simplicity, model: simplicity, label: 1}
rewards/guarded-strict:
  experts:
    well_formed: {floor: 0.0, power: 1.0, kind: well_formed}
    no_repetition: {floor: 0.0, power: 1.0, kind: no_repetition}
    real_words: {floor: 0.0, power: 1.0, kind: real_words}
    nothing_invented: {floor: 0.0, power: 1.0, kind: nothing_invented}
    same_logic: {floor: 0.0, power: 1.0, kind: same_logic}
    same_roles: {floor: 0.0, power: 1.0, kind: same_roles}
    same_limits: {floor: 0.0, power: 1.0, kind: same_limits}
    no_opposites: {floor: 0.0, power: 1.0, kind: no_opposites}
    same_grammar: {floor: 0.0, power: 1.0, kind: same_grammar}
    same_articles: {floor: 0.0, power: 1.0, kind: same_articles}
    nothing_lost: {floor: 0.0, power: 1.0, kind: nothing_lost}
    nothing_cut: {floor: 0.0, power: 1.0, kind: nothing_cut}
    known_swaps: {at_least: 1.0, floor: 0.0, power: 1.0, kind: known_swaps}
    length_ratio: {at_least: 0.5, at_most: 1.3, floor: 0.0, power: 1.0, kind: length_ratio}
    rewriting:
      ramp: [0.0, 0.55]
      floor: 0.12
      power: 1.0
      kind: rewriting
    easier_words:
      ramp: [-0.15, 0.5]
      floor: 0.0
      power: 1.0
      weight: 3.0
      kind: easier_words
    longest_sentence:
      ramp: [32.0, 11.0]
      floor: 0.0
      power: 1.0
      weight: 2.5
      kind: longest_sentence
    compression:
      ramp: [1.1, 0.8]
      floor: 0.0
      power: 1.0
      weight: 1.0
      kind: compression
    acceptability:
      ramp: [0.1, 0.9]
      floor: 0.0
      power: 1.0
      kind: acceptability
      model: acceptability
      label: 1
      worst_sentence: true
    meaning:
      ramp: [0.78, 0.92]
      floor: 0.0
      power: 1.0
      kind: meaning
      model: sentence-transformers/paraphrase-mpnet-base-v2
    coverage:
      ramp: [0.78, 0.91]
      floor: 0.0
      power: 1.0
      kind: coverage
      model: sentence-transformers/paraphrase-mpnet-base-v2
    support:
      ramp: [0.68, 0.85]
      floor: 0.0
      power: 1.0
      kind: support
      model: sentence-transformers/paraphrase-mpnet-base-v2
    stand_ins:
      ramp: [0.6, 0.8]
      floor: 0.0
      power: 1.0
      kind: stand_ins
      model: sentence-transformers/paraphrase-mpnet-base-v2
    entailment:
      ramp: [0.3, 0.95]
      floor: 0.0
      power: 1.0
      kind: entailment
      model: cross-encoder/nli-MiniLM2-L6-H768
      label: entailment
    simplicity: {floor: 0.0, power: 1.0, weight: 2.0, kind: simplicity, model: simplicity, label: 1}
rewards/judged:
  experts:
    whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
    true_names: {floor: 0.0, power: 1.0, kind: true_names}
    true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
    same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
    same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
    ease:
      ramp: [-0.01, 0.4]
      floor: 0.02
      power: 0.75
      kind: ease
    fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
    faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
    acceptability:
      ramp: [0.1, 0.8]
      floor: 0.02
      power: 1.0
      kind: kept_acceptability
      model: acceptability
      label: 1
rewards/judged-strict:
  experts:
    whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
    true_names: {floor: 0.0, power: 1.0, kind: true_names}
    true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
    same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
    same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
    ease:
      ramp: [-0.06, 0.4]
      floor: 0.02
      power: 0.75
      kind: ease
    fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
    faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
    acceptability:
      ramp: [0.1, 0.8]
      floor: 0.02
      power: 1.0
      kind: kept_acceptability
      model: acceptability
      label: 1
    soundness: {floor: 0.0, power: 3.0, kind: soundness, model: judge}
    same_quotations: {floor: 0.0, power: 1.0, kind: same_quotations}
    same_spelling: {floor: 0.0, power: 1.0, kind: same_spelling}
    all_names: {floor: 0.0, power: 1.0, kind: all_names}
    all_numbers: {floor: 0.0, power: 1.0, kind: all_numbers}
    all_glosses: {floor: 0.0, power: 1.0, kind: all_glosses}
recipes/acceptability:
  device: auto
  precision: auto
  model: FacebookAI/roberta-base
  seed: 0
  epochs: 1.0
  min_steps: 60
  batch_size: 32
  micro_batch_size: 8
  max_tokens: 96
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 4}
  optimizer: {learning_rate: 0.0005, warmup_steps: 20, decay_steps: 400, max_grad_norm: 1.0}
  checkpoint_every: 100
  validation: {keep_best: false}
  trackers: []
  kind: acceptability
  data: {encoding: utf-8, corpus_size: 20000, rule_sentences: 2600}
recipes/distill:
  device: auto
  precision: auto
  model: student
  seed: 0
  epochs: 1.0
  min_steps: 60
  batch_size: 16
  micro_batch_size: 8
  max_tokens: 64
  finetune: lora
  lora: {rank: 8, layers: decoder, skip_layers: 0}
  optimizer: {learning_rate: 0.0007, warmup_steps: 5, decay_steps: 150, max_grad_norm: 1.0}
  checkpoint_every: 100
  validation: {keep_best: false}
  trackers: []
  same_adapter: false
  kind: distill
  data:
    encoding: utf-8
    corpus_size: 2560
    corpus: open
    rounds: []
    least_uses: 0
    drafted: 0
    cuts: []
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
  teachers:
    copy_bonus: 0.0
    known_swaps: false
    drafts: false
    rules: false
    samples: 3
    temperature: 0.9
    searches: [guided]
    search_sentences: 128
  min_reward: 0.16
recipes/grpo:
  device: auto
  precision: auto
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  seed: 0
  steps: 100
  epochs: 1.0
  min_steps: 60
  batch_size: 4
  micro_batch_size: 6
  max_tokens: 48
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 0.0005, warmup_steps: 0, max_grad_norm: 1.0}
  checkpoint_every: 10
  validation: {keep_best: false}
  trackers: []
  kind: grpo
  data: {encoding: utf-8, corpus_size: 2000, corpus: open}
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
  samples_per_source: 6
  temperature: 0.7
  kl_coefficient: 0.01
recipes/judge:
  device: auto
  precision: auto
  model: cross-encoder/nli-deberta-v3-base
  seed: 0
  epochs: 1.0
  min_steps: 60
  batch_size: 24
  micro_batch_size: 6
  max_tokens: 112
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 4}
  optimizer: {learning_rate: 0.0008, warmup_steps: 15, decay_steps: 950, max_grad_norm: 1.0}
  checkpoint_every: 100
  validation: {every: 120, keep_best: false}
  trackers: []
  same_adapter: false
  kind: judge
  data: {encoding: utf-8, corpus_size: 9000, wordings: 0}
recipes/judge-public:
  device: auto
  precision: auto
  model: cross-encoder/nli-deberta-v3-base
  seed: 0
  epochs: 1.0
  min_steps: 60
  batch_size: 24
  micro_batch_size: 6
  max_tokens: 112
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 4}
  optimizer: {learning_rate: 0.0008, warmup_steps: 15, decay_steps: 400, max_grad_norm: 1.0}
  checkpoint_every: 100
  validation: {every: 120, keep_best: false}
  trackers: []
  same_adapter: false
  kind: judge
  data:
    encoding: utf-8
    corpus_size: 9000
    rounds: []
    wordings: 0
recipes/mlm:
  device: auto
  precision: auto
  model: google-bert/bert-base-uncased
  seed: 0
  epochs: 1.0
  min_steps: 60
  batch_size: 32
  micro_batch_size: 16
  max_tokens: 96
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 6}
  optimizer: {learning_rate: 0.0005, warmup_steps: 5, max_grad_norm: 1.0}
  checkpoint_every: 100
  validation: {keep_best: false}
  trackers: []
  kind: mlm
  data: {encoding: utf-8, corpus_size: 1500, classifier: simplicity}
  mask_probability: 0.15
recipes/paraphraser:
  device: auto
  precision: auto
  model: facebook/bart-base
  seed: 0
  epochs: 1.0
  min_steps: 60
  batch_size: 32
  micro_batch_size: 8
  max_tokens: 60
  finetune: lora
  lora: {rank: 16, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 0.0009, warmup_steps: 12, decay_steps: 290, max_grad_norm: 1.0}
  checkpoint_every: 100
  validation: {keep_best: false}
  trackers: []
  kind: paraphraser
  data: {encoding: utf-8, corpus_size: 5500, rule_sentences: 6500, meaning_model: sentence-transformers/all-MiniLM-L6-v2, min_meaning: 0.85, substitution_model: google-bert/bert-base-uncased}
recipes/paraphraser-large:
  device: auto
  precision: auto
  model: facebook/bart-large
  seed: 0
  epochs: 3.0
  min_steps: 60
  batch_size: 64
  micro_batch_size: 32
  max_tokens: 96
  finetune: full
  lora: {rank: 16, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 3.0e-05, warmup_steps: 200, decay_steps: 3000, max_grad_norm: 1.0}
  checkpoint_every: 500
  validation: {keep_best: false}
  trackers: []
  kind: paraphraser
  data: {encoding: utf-8, corpus_size: 47000, rule_sentences: 40000, meaning_model: sentence-transformers/all-MiniLM-L6-v2, min_meaning: 0.85, substitution_model: google-bert/bert-base-uncased}
recipes/plain:
  device: auto
  precision: auto
  model: runs/supervised
  seed: 0
  steps: 36
  epochs: 1.0
  min_steps: 60
  batch_size: 24
  micro_batch_size: 15
  max_tokens: 48
  finetune: lora
  lora: {rank: 1, layers: decoder, skip_layers: 0}
  optimizer: {learning_rate: 0.0015, warmup_steps: 2, decay_steps: 60, max_grad_norm: 1.0}
  checkpoint_every: 5
  validation: {every: 36, keep_best: false, test_set: asset-valid, limit: 100}
  trackers: []
  kind: ppo
  data: {encoding: utf-8, corpus_size: 12000, corpus: domains}
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.06, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
      soundness: {floor: 0.0, power: 3.0, kind: soundness, model: judge}
      same_quotations: {floor: 0.0, power: 1.0, kind: same_quotations}
      same_spelling: {floor: 0.0, power: 1.0, kind: same_spelling}
      all_names: {floor: 0.0, power: 1.0, kind: all_names}
      all_numbers: {floor: 0.0, power: 1.0, kind: all_numbers}
      all_glosses: {floor: 0.0, power: 1.0, kind: all_glosses}
  ppo: {copy_bonus: 0.0, known_swaps: false, samples_per_source: 3, temperature: 0.7, rollout_batch_size: 120, unfinished_score: -0.5, epochs: 1, minibatches: 4, clip: 0.2, value_clip: 0.2, value_coefficient: 0.5,
    discount: 1.0, gae_lambda: 0.98, min_advantage_spread: 0.01, kl_coefficient: 0.004, kl_horizon: 2000, credit: edit, attempt_target: 2.5, bonus_rate: 0.01}
recipes/policy:
  device: auto
  precision: auto
  model: student
  seed: 0
  steps: 120
  epochs: 1.0
  min_steps: 60
  batch_size: 30
  micro_batch_size: 15
  max_tokens: 48
  finetune: lora
  lora: {rank: 8, layers: decoder, skip_layers: 0}
  optimizer: {learning_rate: 0.0006, warmup_steps: 2, decay_steps: 200, max_grad_norm: 1.0}
  checkpoint_every: 5
  keep_every: 20
  validation: {every: 20, keep_best: false, test_set: asset-valid, limit: 200}
  trackers: []
  kind: ppo
  data: {encoding: utf-8, corpus_size: 12000, corpus: domains}
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.06, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
      soundness: {floor: 0.0, power: 3.0, kind: soundness, model: judge}
      same_quotations: {floor: 0.0, power: 1.0, kind: same_quotations}
      same_spelling: {floor: 0.0, power: 1.0, kind: same_spelling}
      all_names: {floor: 0.0, power: 1.0, kind: all_names}
      all_numbers: {floor: 0.0, power: 1.0, kind: all_numbers}
      all_glosses: {floor: 0.0, power: 1.0, kind: all_glosses}
  ppo: {copy_bonus: 0.0, known_swaps: false, samples_per_source: 4, temperature: 1.0, rollout_batch_size: 120, unfinished_score: -0.5, epochs: 1, minibatches: 4, clip: 0.2, value_clip: 0.2, value_coefficient: 0.5,
    discount: 1.0, gae_lambda: 0.98, min_advantage_spread: 0.01, kl_coefficient: 0.004, kl_horizon: 2000, credit: edit, attempt_target: 1.5, bonus_rate: 0.01}
recipes/ppo:
  device: auto
  precision: auto
  model: student
  seed: 0
  steps: 20
  epochs: 1.0
  min_steps: 60
  batch_size: 30
  micro_batch_size: 15
  max_tokens: 48
  finetune: lora
  lora: {rank: 8, layers: decoder, skip_layers: 0}
  optimizer: {learning_rate: 0.0006, warmup_steps: 2, decay_steps: 200, max_grad_norm: 1.0}
  checkpoint_every: 5
  validation: {every: 10, keep_best: false, limit: 64}
  trackers: []
  kind: ppo
  data: {encoding: utf-8, corpus_size: 12000, corpus: domains}
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.06, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
      soundness: {floor: 0.0, power: 3.0, kind: soundness, model: judge}
      same_quotations: {floor: 0.0, power: 1.0, kind: same_quotations}
      same_spelling: {floor: 0.0, power: 1.0, kind: same_spelling}
      all_names: {floor: 0.0, power: 1.0, kind: all_names}
      all_numbers: {floor: 0.0, power: 1.0, kind: all_numbers}
      all_glosses: {floor: 0.0, power: 1.0, kind: all_glosses}
  ppo: {copy_bonus: 0.0, known_swaps: false, samples_per_source: 4, temperature: 1.0, rollout_batch_size: 120, unfinished_score: -0.5, epochs: 1, minibatches: 4, clip: 0.2, value_clip: 0.2, value_coefficient: 0.5,
    discount: 1.0, gae_lambda: 0.98, min_advantage_spread: 0.01, kl_coefficient: 0.004, kl_horizon: 2000, credit: edit, attempt_target: 1.5, bonus_rate: 0.01}
recipes/ppo-eight-gpus:
  device: auto
  precision: auto
  model: runs/paraphraser-large
  seed: 0
  steps: 800
  epochs: 1.0
  min_steps: 60
  batch_size: 256
  micro_batch_size: 32
  max_tokens: 96
  finetune: lora
  lora: {rank: 16, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 0.0003, warmup_steps: 10, decay_steps: 1000, max_grad_norm: 1.0}
  checkpoint_every: 50
  validation: {every: 10, keep_best: false, limit: 64}
  trackers: []
  kind: ppo
  data: {encoding: utf-8, corpus_size: 60000, corpus: domains}
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.06, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
      soundness: {floor: 0.0, power: 3.0, kind: soundness, model: judge}
      same_quotations: {floor: 0.0, power: 1.0, kind: same_quotations}
      same_spelling: {floor: 0.0, power: 1.0, kind: same_spelling}
      all_names: {floor: 0.0, power: 1.0, kind: all_names}
      all_numbers: {floor: 0.0, power: 1.0, kind: all_numbers}
      all_glosses: {floor: 0.0, power: 1.0, kind: all_glosses}
  ppo: {copy_bonus: 0.0, known_swaps: false, samples_per_source: 4, temperature: 1.0, rollout_batch_size: 192, unfinished_score: -0.5, epochs: 1, minibatches: 4, clip: 0.2, value_clip: 0.2, value_coefficient: 0.5,
    discount: 1.0, gae_lambda: 0.98, min_advantage_spread: 0.01, kl_coefficient: 0.004, kl_horizon: 2000, credit: edit, attempt_target: 1.5, bonus_rate: 0.01}
recipes/ppo-four-nodes:
  device: auto
  precision: auto
  model: runs/paraphraser-large
  seed: 0
  steps: 400
  epochs: 1.0
  min_steps: 60
  batch_size: 1024
  micro_batch_size: 32
  max_tokens: 96
  finetune: lora
  lora: {rank: 16, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 0.0003, warmup_steps: 10, decay_steps: 500, max_grad_norm: 1.0}
  checkpoint_every: 50
  validation: {every: 10, keep_best: false, limit: 64}
  trackers: []
  kind: ppo
  data: {encoding: utf-8, corpus_size: 60000, corpus: domains}
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.06, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
      soundness: {floor: 0.0, power: 3.0, kind: soundness, model: judge}
      same_quotations: {floor: 0.0, power: 1.0, kind: same_quotations}
      same_spelling: {floor: 0.0, power: 1.0, kind: same_spelling}
      all_names: {floor: 0.0, power: 1.0, kind: all_names}
      all_numbers: {floor: 0.0, power: 1.0, kind: all_numbers}
      all_glosses: {floor: 0.0, power: 1.0, kind: all_glosses}
  ppo: {copy_bonus: 0.0, known_swaps: false, samples_per_source: 4, temperature: 1.0, rollout_batch_size: 192, unfinished_score: -0.5, epochs: 1, minibatches: 4, clip: 0.2, value_clip: 0.2, value_coefficient: 0.5,
    discount: 1.0, gae_lambda: 0.98, min_advantage_spread: 0.01, kl_coefficient: 0.004, kl_horizon: 2000, credit: edit, attempt_target: 1.5, bonus_rate: 0.01}
recipes/ppo-one-gpu:
  device: auto
  precision: auto
  model: runs/paraphraser-large
  seed: 0
  steps: 2000
  epochs: 1.0
  min_steps: 60
  batch_size: 64
  micro_batch_size: 32
  max_tokens: 96
  finetune: lora
  lora: {rank: 16, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 0.0002, warmup_steps: 10, decay_steps: 2500, max_grad_norm: 1.0}
  checkpoint_every: 50
  validation: {every: 10, keep_best: false, limit: 64}
  trackers: []
  kind: ppo
  data: {encoding: utf-8, corpus_size: 60000, corpus: domains}
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.06, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
      soundness: {floor: 0.0, power: 3.0, kind: soundness, model: judge}
      same_quotations: {floor: 0.0, power: 1.0, kind: same_quotations}
      same_spelling: {floor: 0.0, power: 1.0, kind: same_spelling}
      all_names: {floor: 0.0, power: 1.0, kind: all_names}
      all_numbers: {floor: 0.0, power: 1.0, kind: all_numbers}
      all_glosses: {floor: 0.0, power: 1.0, kind: all_glosses}
  ppo: {copy_bonus: 0.0, known_swaps: false, samples_per_source: 4, temperature: 1.0, rollout_batch_size: 192, unfinished_score: -0.5, epochs: 1, minibatches: 4, clip: 0.2, value_clip: 0.2, value_coefficient: 0.5,
    discount: 1.0, gae_lambda: 0.98, min_advantage_spread: 0.01, kl_coefficient: 0.004, kl_horizon: 2000, credit: edit, attempt_target: 1.5, bonus_rate: 0.01}
recipes/ppo-shipped:
  device: auto
  precision: auto
  model: runs/distill
  seed: 0
  steps: 48
  epochs: 1.0
  min_steps: 60
  batch_size: 32
  micro_batch_size: 12
  max_tokens: 64
  finetune: lora
  lora: {rank: 8, layers: decoder, skip_layers: 0}
  optimizer: {learning_rate: 0.0005, warmup_steps: 2, decay_steps: 56, max_grad_norm: 1.0}
  checkpoint_every: 5
  validation: {every: 12, keep_best: false, test_set: asset-valid, limit: 200}
  trackers: []
  kind: ppo
  data: {encoding: utf-8, corpus_size: 12000, corpus: open}
  reward:
    experts:
      well_formed: {floor: 0.0, power: 1.0, kind: well_formed}
      no_repetition: {floor: 0.0, power: 1.0, kind: no_repetition}
      real_words: {floor: 0.0, power: 1.0, kind: real_words}
      nothing_invented: {floor: 0.0, power: 1.0, kind: nothing_invented}
      same_logic: {floor: 0.0, power: 1.0, kind: same_logic}
      same_roles: {floor: 0.0, power: 1.0, kind: same_roles}
      same_limits: {floor: 0.0, power: 1.0, kind: same_limits}
      no_opposites: {floor: 0.0, power: 1.0, kind: no_opposites}
      same_grammar: {floor: 0.0, power: 1.0, kind: same_grammar}
      same_articles: {floor: 0.0, power: 1.0, kind: same_articles}
      nothing_lost: {floor: 0.0, power: 1.0, kind: nothing_lost}
      nothing_cut: {floor: 0.0, power: 1.0, kind: nothing_cut}
      known_swaps: {at_least: 1.0, floor: 0.5, power: 1.0, kind: known_swaps}
      length_ratio: {at_least: 0.5, at_most: 1.3, floor: 0.0, power: 1.0, kind: length_ratio}
      rewriting:
        ramp: [0.0, 0.55]
        floor: 0.12
        power: 1.0
        kind: rewriting
      easier_words:
        ramp: [-0.15, 0.5]
        floor: 0.0
        power: 1.0
        weight: 3.0
        kind: easier_words
      longest_sentence:
        ramp: [32.0, 11.0]
        floor: 0.0
        power: 1.0
        weight: 2.5
        kind: longest_sentence
      compression:
        ramp: [1.1, 0.8]
        floor: 0.0
        power: 1.0
        weight: 1.0
        kind: compression
      acceptability:
        ramp: [0.1, 0.9]
        floor: 0.0
        power: 1.0
        kind: acceptability
        model: acceptability
        label: 1
        worst_sentence: true
      meaning:
        ramp: [0.78, 0.92]
        floor: 0.0
        power: 1.0
        kind: meaning
        model: sentence-transformers/paraphrase-mpnet-base-v2
      coverage:
        ramp: [0.78, 0.91]
        floor: 0.0
        power: 1.0
        kind: coverage
        model: sentence-transformers/paraphrase-mpnet-base-v2
      support:
        ramp: [0.68, 0.85]
        floor: 0.0
        power: 1.0
        kind: support
        model: sentence-transformers/paraphrase-mpnet-base-v2
      stand_ins:
        ramp: [0.6, 0.8]
        floor: 0.0
        power: 1.0
        kind: stand_ins
        model: sentence-transformers/paraphrase-mpnet-base-v2
      entailment:
        ramp: [0.3, 0.95]
        floor: 0.0
        power: 1.0
        kind: entailment
        model: cross-encoder/nli-MiniLM2-L6-H768
        label: entailment
      simplicity: {floor: 0.0, power: 1.0, weight: 2.0, kind: simplicity, model: simplicity, label: 1}
  ppo: {copy_bonus: -2.0, known_swaps: false, samples_per_source: 5, temperature: 0.7, rollout_batch_size: 160, unfinished_score: -0.5, epochs: 1, minibatches: 4, clip: 0.2, value_clip: 0.2, value_coefficient: 0.5,
    discount: 1.0, gae_lambda: 0.98, min_advantage_spread: 0.01, kl_coefficient: 0.004, kl_horizon: 2000, credit: sample, bonus_rate: 0.01}
recipes/rloo:
  device: auto
  precision: auto
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  seed: 0
  steps: 100
  epochs: 1.0
  min_steps: 60
  batch_size: 4
  micro_batch_size: 6
  max_tokens: 48
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 0.0005, warmup_steps: 0, max_grad_norm: 1.0}
  checkpoint_every: 10
  validation: {keep_best: false}
  trackers: []
  kind: rloo
  data: {encoding: utf-8, corpus_size: 2000, corpus: open}
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
  samples_per_source: 6
  temperature: 0.7
  kl_coefficient: 0.01
recipes/simplicity:
  device: auto
  precision: auto
  model: FacebookAI/roberta-base
  seed: 0
  epochs: 1.0
  min_steps: 60
  batch_size: 32
  micro_batch_size: 8
  max_tokens: 96
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 4}
  optimizer: {learning_rate: 0.0005, warmup_steps: 20, decay_steps: 310, max_grad_norm: 1.0}
  checkpoint_every: 100
  validation: {keep_best: false}
  trackers: []
  kind: simplicity
  data:
    encoding: utf-8
    corpus_size: 11000
    corpora: [wiki, onestop]
recipes/student:
  device: auto
  precision: auto
  model: paraphraser
  seed: 0
  epochs: 1.0
  min_steps: 60
  batch_size: 40
  micro_batch_size: 10
  max_tokens: 56
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 0.0015, warmup_steps: 10, decay_steps: 520, max_grad_norm: 1.0}
  checkpoint_every: 25
  validation: {every: 100, keep_best: false}
  trackers: []
  same_adapter: true
  kind: distill
  data:
    encoding: utf-8
    corpus_size: 20000
    corpus: open
    rounds: [drafts]
    least_uses: 10
    drafted: 0
    cuts: [cuts]
  reward:
    experts:
      whole_text: {floor: 0.0, power: 1.0, kind: whole_text}
      true_names: {floor: 0.0, power: 1.0, kind: true_names}
      true_numbers: {floor: 0.0, power: 1.0, kind: true_numbers}
      same_negation: {floor: 0.0, power: 1.0, kind: same_negation}
      same_conditions: {floor: 0.0, power: 1.0, kind: same_conditions}
      ease:
        ramp: [-0.01, 0.4]
        floor: 0.02
        power: 0.75
        kind: ease
      fits_judge: {floor: 0.0, power: 1.0, kind: fits_judge, model: judge}
      faithfulness: {floor: 0.0, power: 1.5, kind: faithfulness, model: judge}
      acceptability:
        ramp: [0.1, 0.8]
        floor: 0.02
        power: 1.0
        kind: kept_acceptability
        model: acceptability
        label: 1
  teachers:
    copy_bonus: 0.0
    known_swaps: false
    drafts: false
    rules: false
    samples: 1
    temperature: 1.0
    searches: []
  min_reward: 0.0
recipes/supervised:
  device: auto
  precision: auto
  model: facebook/bart-base
  seed: 0
  epochs: 3.0
  min_steps: 60
  batch_size: 32
  micro_batch_size: 16
  max_tokens: 72
  finetune: lora
  lora: {rank: 8, layers: all, skip_layers: 0}
  optimizer: {learning_rate: 0.0012, warmup_steps: 12, decay_steps: 900, max_grad_norm: 1.0}
  checkpoint_every: 25
  validation: {every: 100, keep_best: false}
  trackers: []
  kind: supervised
  data: {encoding: utf-8, corpus_size: 20000, drop_test_overlap: true, judge: judge, min_faithfulness: 0.01}
