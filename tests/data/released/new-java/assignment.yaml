# yaml-language-server: $schema=.schemas/assignment.json
format: 1
name: new-java
title: New java
description: README.md

# What students hand in.
languages:
  java:
    files: [Tally.java]
    release: 17

# The reference supplies the expected values. Students never get it.
references: [reference/Tally.java]
starters: [starter/Tally.java]
samples: samples/verdicts.yaml

# The files that hold the checks, lowest level first.
suites: [testL0.yaml, testL1.yaml]

# What students must write. Delete any helper that is the reference's own business,
# here and in the suites. Types: int, float, bool, text, any, list[T], map[K, V].
classes:
  Tally:
    constructor: {limit: int}
    methods:
      click: {}
      getCount: {returns: int}

# The grader makes these calls on the reference, with arguments drawn from their
# types, and keeps the scenarios in which it behaves differently.
explorations:
  Tally:
    of: Tally
    calls: [click]
    # Where the handout rules some values out, keep them out of the scenarios:
    # ranges: {limit: [0, 1000]}
