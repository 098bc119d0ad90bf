# Scenarios that the grader finds in the reference, as in exploreL1.yaml.
format: 1
level: L4

checks:
  - name: testL4TTT20
    about: A tiebreak's winner takes the set, at seven points or ten with a lead of two
    explore: tiebreaks
    watch: [getPlayerASets, getPlayerBSets]
    past_over: false
    budget: 1600
    points: 0.75
    hint: >-
      A tiebreak goes to seven, or to ten in the deciding set of a Grand Slam, and needs a lead of
      two.

  - name: testL4TTT21
    about: Games stay 6-6 during a tiebreak, and start from 0-0 after it
    explore: tiebreaks
    watch: [getPlayerAGames, getPlayerBGames]
    when_over: unchanged
    past_over: false
    budget: 400
    points: 0.5
    hint: >-
      Only the end of a tiebreak changes the games. The next set is an ordinary one, and may have a
      tiebreak too.

  - name: testL4TTT22
    about: The serve is right before, during and after a tiebreak
    explore: tiebreaks
    watch: getPlayerAServing
    when_over: unchanged
    past_over: false
    budget: 1100
    points: 0.75
    hint: >-
      The player whose turn it is opens with one point, then each serves two. The next game goes to
      the one who did not open.

  - name: testL4TTT23
    about: Points read 0, 1, 2 in a tiebreak, and 0, 15, 30 again after it
    explore: tiebreaks
    watch: [getPlayerAScore, getPlayerBScore]
    when_over: unchanged
    past_over: false
    budget: 900
    points: 0.5
    hint: Every tiebreak counts up from 0-0 in ones, and the games after it go 0, 15, 30 again.

  - name: testL4TTT24
    about: Every point in and after a tiebreak gets its call-out
    explore: tiebreaks
    watch: getCallOut
    past_over: false
    budget: 1500
    points: 0.75
    hint: >-
      A tiebreak is called with the higher number first, then the leader's name or All. Its end and
      the games after it are called as usual.

  - name: testL4TTT25
    about: The scoreboard follows every point in and after a tiebreak
    explore: tiebreaks
    watch: toString
    when_over: unchanged
    past_over: false
    budget: 300
    points: 0.5
    hint: The scoreboard shows what your accessors return.
