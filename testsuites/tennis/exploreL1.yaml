# The grader finds these checks' scenarios in the reference: see `explorations` in assignment.yaml.
# Each check uses several settings of the flags, so the flags in its name are only one of them.
# None plays on after the match: typed checks hold that rule, so that it costs its points once.
format: 1
level: L1

checks:
  - name: testL1TTT20
    about: Sets are counted until the match is won, whatever their order
    explore: sets
    watch: [getPlayerASets, getPlayerBSets]
    past_over: false
    points: 1.5
    hint: >-
      Each set counts for the player who won it, up to two in a best of three and three in a best of
      five.

  - name: testL1TTT21
    about: Every set gets the call-out for a set or the match
    explore: sets
    watch: getCallOut
    at_start: false
    past_over: false
    points: 1
    hint: The call-out names the player who won the set that has just ended.
