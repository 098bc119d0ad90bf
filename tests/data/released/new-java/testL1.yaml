# yaml-language-server: $schema=.schemas/suite.json
# Each check watches one thing, so a fault costs only the checks that show it.
# `about` heads a failure in the report: reword it to state the rule. Add a `hint` too.
format: 1
level: L1
title: Behaviour
points: 90

checks:
  - name: test.Tally.getCount
    about: getCount gives the right value
    explore: Tally
    watch: getCount

  # A check that you type yourself has steps. Its values can come from the reference:
  #
  # - name: test.example
  #   about: The rule that this scenario shows
  #   steps:
  #     - {new: Tally, args: [5]}
  #     - {call: getCount, args: [], returns: {from: reference}}
