# `judged` with more weight on meaning, for a policy that is to shun a doubtful edit.
extends: judged
experts:
  soundness: {power: 3}
