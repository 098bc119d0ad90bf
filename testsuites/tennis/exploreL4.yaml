# Scenarios that the grader finds in the reference, as in exploreL1.yaml.
format: 1
level: L4

checks:
  - name: testL4TTT20
    about: A tiebreak's winner takes the set, at seven points or ten with a lead of two
    explore: tiebreaks
    watch: [getPlayerASets, getPlayerBSets]
    budget: 1600
    points: 0.75
    hint: Ten points are needed only in the deciding set of a Grand Slam.

  - name: testL4TTT21
    about: Games stay 6-6 during a tiebreak, and start from 0-0 after it
    explore: tiebreaks
    watch: [getPlayerAGames, getPlayerBGames]
    when_over: unchanged
    budget: 400
    points: 0.5
    hint: The set after a tiebreak is an ordinary set, and may have a tiebreak of its own.

  - name: testL4TTT22
    about: The serve changes after a tiebreak's first point, then after every second
    explore: tiebreaks
    watch: getPlayerAServing
    when_over: unchanged
    budget: 1100
    points: 0.75
    hint: The game after a tiebreak goes to the player who did not open it.

  - name: testL4TTT23
    about: Points read 0, 1, 2 in a tiebreak, and 0, 15, 30 again after it
    explore: tiebreaks
    watch: [getPlayerAScore, getPlayerBScore]
    when_over: unchanged
    budget: 900
    points: 0.5
    hint: Every tiebreak starts from 0-0, the second of a match too.

  - name: testL4TTT24
    about: Every point in and after a tiebreak gets its call-out
    explore: tiebreaks
    watch: getCallOut
    budget: 1500
    points: 0.75
    hint: A tiebreak is called with the higher number first, then the leader's name.

  - name: testL4TTT25
    about: The scoreboard follows every point in and after a tiebreak
    explore: tiebreaks
    watch: toString
    when_over: unchanged
    budget: 300
    points: 0.5
    hint: The scoreboard shows what your accessors return.
