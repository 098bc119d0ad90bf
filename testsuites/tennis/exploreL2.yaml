# Scenarios that the grader finds in the reference, as in exploreL1.yaml.
format: 1
level: L2

checks:
  - name: testL2TTT20
    about: A set is won with six games or more and a lead of two
    explore: games
    watch: [getPlayerASets, getPlayerBSets]
    after: winGame
    past_over: false
    budget: 900
    points: 1
    hint: >-
      Six games with a lead of two win a set. Without tiebreaks it goes on for as long as that
      takes.

  - name: testL2TTT21
    about: Games are counted from 0-0 in every set, until the match is won
    explore: games
    watch: [getPlayerAGames, getPlayerBGames]
    after: winGame
    when_over: unchanged
    past_over: false
    budget: 400
    points: 1
    hint: Each game counts for its winner, and both players' games go back to 0 when a set ends.

  - name: testL2TTT22
    about: The serve changes after every game, until the match is won
    explore: games
    watch: getPlayerAServing
    after: winGame
    when_over: unchanged
    past_over: false
    budget: 400
    points: 1
    hint: Every game changes the serve, the last of a set too. winSet itself never does.

  - name: testL2TTT23
    about: Every game gets the call-out for a game, a set or the match
    explore: games
    watch: getCallOut
    after: winGame
    past_over: false
    budget: 500
    points: 0.75
    hint: The call-out names the biggest thing that was just won, and who won it.
