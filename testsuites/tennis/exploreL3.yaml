# Scenarios that the grader finds in the reference, as in exploreL1.yaml.
format: 1
level: L3

checks:
  - name: testL3TTT20
    about: Points add up to games, in any order of play
    explore: points
    watch: [getPlayerAGames, getPlayerBGames]
    after: winPoint
    when_over: unchanged
    past_over: false
    budget: 700
    points: 1
    hint: A game takes four points or more and a lead of two.

  - name: testL3TTT21
    about: A point can win a set, and the match
    explore: points
    watch: [getPlayerASets, getPlayerBSets]
    after: winPoint
    past_over: false
    budget: 400
    points: 0.75
    hint: A game that is won by points counts just as one from winGame does.

  - name: testL3TTT22
    about: The serve changes when a game is won by points, and only then
    explore: points
    watch: getPlayerAServing
    after: winPoint
    when_over: unchanged
    past_over: false
    budget: 300
    points: 0.5
    hint: A game that is won by points counts just as one from winGame does.

  - name: testL3TTT23
    about: Each player's points read 0, 15, 30, 40, AD or --
    explore: points
    watch: [getPlayerAScore, getPlayerBScore]
    after: winPoint
    when_over: unchanged
    past_over: false
    budget: 500
    points: 0.75
    hint: >-
      Points go 0, 15, 30, 40, and back to 0 with a new game. Every deuce is 40 and 40, and
      advantage is AD and a dash.

  - name: testL3TTT24
    about: Every point gets its call-out, in any order of play
    explore: points
    watch: getCallOut
    after: winPoint
    past_over: false
    budget: 1400
    points: 1.25
    hint: The call-out depends on the score and the server, never on how the score came about.

  - name: testL3TTT25
    about: The scoreboard follows every point
    explore: points
    watch: toString
    after: winPoint
    when_over: unchanged
    past_over: false
    budget: 300
    points: 0.75
    hint: The scoreboard shows what your accessors return.
