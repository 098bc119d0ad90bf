format: 1
name: yatzy
title: Yatzy class diagram
description: README.md

# Each course has its own deadline: add `deadline:` here, or give it to `grader grade`.
repository:
  branch: master

references: [../../reference/yatzy/03-class_diagram.pdf]
starters: [starter/03-class_diagram.drawio]
samples: ../../samples/yatzy/verdicts.yaml

suites: [testL0.yaml, testL1.yaml, testL2.yaml, testL3.yaml]
