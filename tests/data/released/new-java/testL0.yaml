# yaml-language-server: $schema=.schemas/suite.json
# Nothing here calls a method, so stubs pass. The checks share the level's points.
format: 1
level: L0
title: Names and signatures
points: 10

checks:
  - name: builds
    about: The file compiles or loads
    api: builds

  - name: clean
    about: The file needs no workaround to be used
    api: clean

  - name: has.Tally
    about: Tally has everything that the handout lists
    api: [Tally, Tally.new, Tally.click, Tally.getCount]
