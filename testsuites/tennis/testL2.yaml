# Sets first, then games. Nothing here calls winPoint or reaches 6-6 in a match with tiebreaks.
format: 1
level: L2
title: Games and the serve
points: 15

checks:
  # Counting games

  - name: testL2FFF1
    about: winGame gives the game to the player it names
    new: FFF
    steps:
      - games: aab
      - expect: {getPlayerAGames: 2, getPlayerBGames: 1}
    hint: winGame(true) is a game for A, and winGame(false) a game for B.

  - name: testL2FTF1
    about: Five games do not win a set
    new: FTF
    steps:
      - games: aaaaa
      - expect: {getPlayerAGames: 5, getPlayerBGames: 0}
    hint: A set takes six games or more.

  - name: testL2TFT1
    about: Five games do not win a set
    new: TFT
    steps:
      - games: bbbbb
      - expect: {getPlayerAGames: 0, getPlayerBGames: 5}
    hint: A set takes six games or more.

  - name: testL2FFT1
    about: Six games with a lead of two win the set
    new: FFT
    steps:
      - games: ab ab ab ab aa
      - expect: {getPlayerASets: 1, getPlayerBSets: 0}
    hint: After counting a game, winGame must look for the end of the set.

  - name: testL2FTT1
    about: Six games with a lead of two win the set
    new: FTT
    steps:
      - games: bbbabbb
      - expect: {getPlayerASets: 0, getPlayerBSets: 1}
    hint: After counting a game, winGame must look for the end of the set.

  - name: testL2TTF1
    about: A lead of one game does not win a set
    new: TTF
    steps:
      - games: ab ab ab ab ab a
      - expect: {getPlayerAGames: 6, getPlayerBGames: 5}
    hint: At 6-5 the set goes on.

  - name: testL2FFF2
    about: A lead of one game does not win a set
    new: FFF
    steps:
      - games: ab ab ab ab ab b
      - expect: {getPlayerAGames: 5, getPlayerBGames: 6}
    hint: At 6-5 the set goes on.

  - name: testL2TTT1
    about: 7-5 wins the set
    new: TTT
    steps:
      - games: ab ab ab ab ab bb
      - expect: {getPlayerASets: 0, getPlayerBSets: 1}
    hint: "Six games or more, with a lead of two: with tiebreaks or without."

  - name: testL2TFF1
    about: A new set starts at 0-0
    new: TFF
    steps:
      - games: bb aaaaaa
      - games: b
      - expect: {getPlayerAGames: 0, getPlayerBGames: 1}
    hint: Reset both players' games when a set ends.

  # Advantage sets

  - name: testL2FFF3
    about: Without tiebreaks, a set goes on until a player leads by two
    new: FFF
    steps:
      - games: ab ab ab ab ab ab a
      - expect: {getPlayerAGames: 7, getPlayerBGames: 6}
    hint: 7-6 ends a set only when tiebreaks are played. isGrandSlam alone changes nothing.

  - name: testL2FFT2
    about: Without tiebreaks, a set goes on until a player leads by two
    new: FFT
    steps:
      - sets: ab
      - games: ab ab ab ab ab ab b
      - expect: {getPlayerAGames: 6, getPlayerBGames: 7}
    hint: 7-6 ends a set only when tiebreaks are played. isGrandSlam alone changes nothing.

  - name: testL2TFF2
    about: Without tiebreaks, a set goes on until a player leads by two
    new: TFF
    steps:
      - games: ab ab ab ab ab ab aa
      - expect: {getPlayerASets: 1, getPlayerBSets: 0}
    hint: 7-6 ends a set only when tiebreaks are played. isGrandSlam alone changes nothing.

  - name: testL2TFT2
    about: A long set ends at a lead of two
    hidden: true
    new: TFT
    steps:
      - sets: abab
      - games: ab ab ab ab ab ab ab ab ab ab bb
      - expect: {getPlayerASets: 2, getPlayerBSets: 3}
    hint: There is no limit to the games in a set without tiebreaks.

  # The serve

  - name: testL2FFF4
    about: A serves first, and the serve changes after every game
    new: FFF
    steps:
      - expect: {getPlayerAServing: true}
      - games: a
      - expect: {getPlayerAServing: false}
      - games: a
      - expect: {getPlayerAServing: true}
      - games: b
      - expect: {getPlayerAServing: false}
      - games: b
      - expect: {getPlayerAServing: true}
    hint: A serves the first game. After that the serve changes, whoever wins the game.

  - name: testL2FTF2
    about: The serve changes after the last game of a set too
    new: FTF
    steps:
      - games: aaaaaa
      - expect: {getPlayerAServing: true}
      - games: b
      - expect: {getPlayerAServing: false}
    hint: >-
      Every game changes the serve once, at the end of a set as at its start. A new set does not
      give it back to A.

  - name: testL2TTF2
    about: The serve changes after the last game of a set too
    new: TTF
    steps:
      - games: a bbbbbb
      - expect: {getPlayerAServing: false}
      - games: a
      - expect: {getPlayerAServing: true}
    hint: >-
      Every game changes the serve once, at the end of a set as at its start. A new set does not
      give it back to A.

  - name: testL2TTT2
    about: winSet itself never changes the serve
    new: TTT
    steps:
      - sets: a
      - expect: {getPlayerAServing: true}
      - sets: b
      - expect: {getPlayerAServing: true}
    hint: Change the serve in winGame.

  # Call-outs

  - name: testL2TTF3
    about: A game is called Game, with its winner's name
    new: TTF
    steps:
      - sets: b
      - games: a
      - expect: {getCallOut: "Game: Alice"}
    hint: Every game replaces the call-out before it.

  - name: testL2FFT3
    about: A game is called Game, with its winner's name
    steps:
      - {new: Tennis, args: [Serena, Venus, false, false, true], as: match}
      - games: ab ab ab ab ab b
      - expect: {getCallOut: "Game: Venus"}
    hint: Every game replaces the call-out before it.

  - name: testL2FTT2
    about: A game that wins a set is called Game and Set
    new: FTT
    steps:
      - games: bbbbbb
      - expect: {getCallOut: "Game and Set: Betty"}
    hint: Do not overwrite the call-out after winSet has made it.

  - name: testL2TFF3
    about: A game that wins the match is called Game, Set and Match
    new: TFF
    steps:
      - sets: aa
      - games: aaaaaa
      - expect: {getCallOut: "Game, Set and Match: Alice"}
    hint: Let winGame call winSet, which knows about the match.

  # The end of the match

  - name: testL2FFF5
    about: Games win no set once the match is won
    new: FFF
    steps:
      - sets: aa
      - games: bbbbbb
      - expect: {getPlayerASets: 2, getPlayerBSets: 0}
    hint: winGame must do nothing after the match, as winSet does.

  - name: testL2TFT3
    about: Three sets win a best of five, and the games then stay as they are
    new: TFT
    steps:
      - sets: bbb
      - expect: {getPlayerBSets: 3}
      - {call: getPlayerAGames, as: gamesA}
      - {call: getPlayerBGames, as: gamesB}
      - games: aab
      - expect: {getPlayerAGames: {same_as: gamesA}, getPlayerBGames: {same_as: gamesB}}
    hint: Count sets until the match is won. From then on winGame changes nothing.

  - name: testL2FTF3
    about: Two sets win a best of three, and the serve then stays as it is
    new: FTF
    steps:
      - sets: aa
      - expect: {getPlayerASets: 2}
      - {call: getPlayerAServing, as: serving}
      - games: b
      - expect: {getPlayerAServing: {same_as: serving}}
    hint: >-
      Count sets until the match is won. From then on winGame changes nothing, not even the serve.

  - name: testL2FFT4
    about: A game can win the match, and nothing changes after that
    new: FFT
    steps:
      - sets: b
      - games: bbbbbb
      - expect: {getPlayerBSets: 2}
      - {call: toString, as: board}
      - {call: getCallOut, as: lastCall}
      - games: a
      - sets: a
      - expect: {toString: {same_as: board}, getCallOut: {same_as: lastCall}}
    points: 0.25
    hint: >-
      The game that wins the last set wins the match. From then on winGame and winSet do nothing.

  # The class as a whole

  - name: testL2FFF6
    about: Two matches keep their games apart
    steps:
      - {new: Tennis, args: [Alice, Betty, false, false, false], as: first}
      - {call: winGame, on: first, args: [true]}
      - {new: Tennis, args: [Carla, Dora, false, false, false], as: second}
      - {call: winGame, on: second, args: [false]}
      - {expect: {getPlayerAGames: 1, getPlayerBGames: 0}, on: first}
      - {expect: {getPlayerAGames: 0, getPlayerBGames: 1}, on: second}
    hint: State belongs in instance fields, not in static or class-level ones.

  - name: testL2FTT3
    about: runGames awards a game for each a or b
    new: FTT
    steps:
      - {call: runGames, args: [abb]}
      - expect: {getPlayerAGames: 1, getPlayerBGames: 2}
    hint: runGames is given in the starter file, and relies on your winGame.
