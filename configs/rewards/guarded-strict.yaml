# `guarded` with the safety net's veto on an unlisted swap. It suits choosing among rewrites; for
# training, it gives too many fair ones nothing.
extends: guarded
experts:
  known_swaps: {floor: 0}
