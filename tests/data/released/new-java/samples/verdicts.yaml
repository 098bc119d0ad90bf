# yaml-language-server: $schema=../.schemas/verdicts.json
# Example submissions, each with what it must lose. `grader validate` holds the suite to
# them. Replace [] with a list such as:
#   - {path: rewrite/Tally.java, about: Correct in another style}
#   - {path: off-by-one/Tally.java, about: Wrong at a boundary, loses: [L1]}
format: 1
samples: []
