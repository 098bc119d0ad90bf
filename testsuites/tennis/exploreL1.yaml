# The grader finds these checks' scenarios in the reference: see `explorations` in assignment.yaml.
# Each check uses several settings of the flags, so the flags in its name are only one of them.
format: 1
level: L1

checks:
  - name: testL1TTT20
    about: Sets are counted until the match is won, whatever their order
    explore: sets
    watch: [getPlayerASets, getPlayerBSets]
    points: 1.5
    hint: Two sets win a best of three and three a best of five. After that nothing changes.

  - name: testL1TTT21
    about: Every set gets its call-out, and the match's call-out stays
    explore: sets
    watch: getCallOut
    at_start: false
    points: 1
    hint: The call-out names the player who won the set that has just ended.
