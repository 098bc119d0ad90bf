format: 1
name: evolution
title: Evolution
description: README.md

references: [../../reference/evolution]
starters: [starter]
samples: ../../samples/evolution/verdicts.yaml

suites: [testL0.yaml, testL1.yaml, testL2.yaml, testL3.yaml]

# Room for a JVM, or for a script that compiles before it runs.
limits:
  check_seconds: 10
  hangs_per_level: 2
  memory_mb: 1024
