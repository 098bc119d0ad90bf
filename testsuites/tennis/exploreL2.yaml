# Scenarios that the grader finds in the reference, as in exploreL1.yaml.
format: 1
level: L2

checks:
  - name: testL2TTT20
    about: A set is won with six games or more and a lead of two
    explore: games
    watch: [getPlayerASets, getPlayerBSets]
    after: winGame
    budget: 900
    points: 1
    hint: Without tiebreaks a set goes on for as long as it takes.

  - name: testL2TTT21
    about: Games are counted from 0-0 in every set, until the match is won
    explore: games
    watch: [getPlayerAGames, getPlayerBGames]
    after: winGame
    when_over: unchanged
    budget: 400
    points: 1
    hint: Both players' games go back to 0 when a set ends.

  - name: testL2TTT22
    about: The serve changes after every game, until the match is won
    explore: games
    watch: getPlayerAServing
    after: winGame
    when_over: unchanged
    budget: 400
    points: 1
    hint: The last game of a set changes the serve too. winSet itself never does.

  - name: testL2TTT23
    about: Every game gets the call-out for a game, a set or the match
    explore: games
    watch: getCallOut
    after: winGame
    budget: 500
    points: 0.75
    hint: The call-out names the biggest thing that was just won, and who won it.
