# Sets first, then games up to 6-6, then the tiebreak. A pair of letters such as `ab` keeps the
# score level.
format: 1
level: L4
title: Tiebreaks and Grand Slams
points: 15

checks:
  # Winning a tiebreak

  - name: testL4FTF1
    about: Seven points with a lead of two win a tiebreak, and with it the set
    new: FTF
    steps:
      - games: ab ab ab ab ab ab
      - points: aaaaaa
      - expect: {getPlayerASets: 0, getPlayerBSets: 0}
      - points: a
      - expect: {getPlayerASets: 1, getPlayerBSets: 0}
    hint: Six points are not enough, and the winner needs no lead of two games.

  - name: testL4TTF1
    about: Seven points with a lead of two win a tiebreak, and with it the set
    new: TTF
    steps:
      - games: ab ab ab ab ab ab
      - points: ab ab ab ab ab b
      - expect: {getPlayerASets: 0, getPlayerBSets: 0}
      - points: b
      - expect: {getPlayerASets: 0, getPlayerBSets: 1}
    hint: Six points are not enough, and the winner needs no lead of two games.

  - name: testL4FTF2
    about: A tiebreak goes on until a player leads by two
    new: FTF
    steps:
      - games: ab ab ab ab ab ab
      - points: ab ab ab ab ab ab b
      - expect: {getPlayerASets: 0, getPlayerBSets: 0}
      - points: b
      - expect: {getPlayerASets: 0, getPlayerBSets: 1}
    hint: From 6-6 in points, a lead of one does not end it and a lead of two does.

  - name: testL4TTT1
    about: A tiebreak goes on until a player leads by two
    new: TTT
    steps:
      - games: ab ab ab ab ab ab
      - points: ab ab ab ab ab ab ab ab ab ab ab ab a
      - expect: {getPlayerASets: 0, getPlayerBSets: 0}
      - points: a
      - expect: {getPlayerASets: 1, getPlayerBSets: 0}
    hint: From 6-6 in points, a lead of one does not end it and a lead of two does.

  - name: testL4FTT1
    about: winGame awards a tiebreak, and with it the set
    new: FTT
    steps:
      - games: ab ab ab ab ab ab
      - games: a
      - expect: {getPlayerASets: 1, getPlayerBSets: 0}
    hint: At 6-6 with tiebreaks, the next game ends the set however it is won.

  - name: testL4TTF2
    about: winGame awards a tiebreak, and with it the set
    new: TTF
    steps:
      - sets: ab
      - games: ab ab ab ab ab ab
      - games: b
      - expect: {getPlayerASets: 1, getPlayerBSets: 2}
    hint: At 6-6 with tiebreaks, the next game ends the set however it is won.

  - name: testL4FTF3
    about: The set after a tiebreak has ordinary games
    new: FTF
    steps:
      - games: ab ab ab ab ab ab
      - points: aaaaaaa
      - points: bbbb
      - expect: {getPlayerAGames: 0, getPlayerBGames: 1}
    hint: Whatever tells you that a tiebreak is on must end with the set.

  - name: testL4TTT2
    about: The set after a tiebreak has ordinary games
    new: TTT
    steps:
      - games: ab ab ab ab ab ab
      - games: b
      - points: aaaa
      - expect: {getPlayerAGames: 1, getPlayerBGames: 0}
    hint: Whatever tells you that a tiebreak is on must end with the set.

  - name: testL4TTF3
    about: 6-6 starts a tiebreak, and no score before it does
    new: TTF
    steps:
      - games: ab ab ab ab ab
      - points: aaaa bbbb
      - expect: {getPlayerAGames: 6, getPlayerBGames: 6}
      - points: aaaa
      - expect: {getPlayerAGames: 6, getPlayerBGames: 6}
    hint: Four points win the games at 5-5 and at 6-5, but not the one at 6-6.

  - name: testL4TTF4
    about: A second tiebreak is played like the first
    hidden: true
    new: TTF
    steps:
      - games: ab ab ab ab ab ab
      - games: a
      - games: ab ab ab ab ab ab
      - points: bbbbbb
      - expect: {getPlayerASets: 1, getPlayerBSets: 0}
      - points: b
      - expect: {getPlayerASets: 1, getPlayerBSets: 1}
    hint: >-
      Each tiebreak gives its winner one set, and the second goes from 0-0 to seven like the first.

  # Grand Slams

  - name: testL4FTT2
    about: The tiebreak in a Grand Slam's deciding set goes to ten
    new: FTT
    steps:
      - sets: ab
      - games: ab ab ab ab ab ab
      - points: aaaaaaaaa
      - expect: {getPlayerASets: 1, getPlayerBSets: 1}
      - points: a
      - expect: {getPlayerASets: 2, getPlayerBSets: 1}
    hint: At 1-1 in sets, or 2-2 in a best of five, nine points are not enough and ten are.

  - name: testL4TTT3
    about: The tiebreak in a Grand Slam's deciding set goes to ten
    new: TTT
    steps:
      - sets: abab
      - games: ab ab ab ab ab ab
      - points: ab ab ab ab ab ab ab ab b
      - expect: {getPlayerASets: 2, getPlayerBSets: 2}
      - points: b
      - expect: {getPlayerASets: 2, getPlayerBSets: 3}
    hint: At 1-1 in sets, or 2-2 in a best of five, nine points are not enough and ten are.

  - name: testL4FTT3
    about: A ten-point tiebreak needs a lead of two
    new: FTT
    steps:
      - sets: ba
      - games: ab ab ab ab ab ab
      - points: ab ab ab ab ab ab ab ab ab b
      - expect: {getPlayerASets: 1, getPlayerBSets: 1}
      - points: b
      - expect: {getPlayerASets: 1, getPlayerBSets: 2}
    hint: 10-9 does not end it, and 11-9 does.

  - name: testL4FTT4a
    about: A Grand Slam's other tiebreaks go to seven
    new: FTT
    steps:
      - games: ab ab ab ab ab ab
      - points: ab ab aaaaa
      - expect: {getPlayerASets: 1, getPlayerBSets: 0}
    hint: Ten points are needed only when both players are one set from winning.

  - name: testL4FTT4b
    about: A Grand Slam's other tiebreaks go to seven
    new: FTT
    steps:
      - sets: a
      - games: ab ab ab ab ab ab
      - points: bbbbbbb
      - expect: {getPlayerASets: 1, getPlayerBSets: 1}
    hint: Ten points are needed only when both players are one set from winning.

  - name: testL4TTT4a
    about: A Grand Slam's other tiebreaks go to seven
    new: TTT
    steps:
      - sets: ab
      - games: ab ab ab ab ab ab
      - points: aaaaaaa
      - expect: {getPlayerASets: 2, getPlayerBSets: 1}
    hint: Ten points are needed only when both players are one set from winning.

  - name: testL4TTT4b
    about: A Grand Slam's other tiebreaks go to seven
    new: TTT
    steps:
      - sets: bab
      - games: ab ab ab ab ab ab
      - points: aaaaaaa
      - expect: {getPlayerASets: 2, getPlayerBSets: 2}
    hint: Ten points are needed only when both players are one set from winning.

  - name: testL4FTF4
    about: Outside a Grand Slam, the deciding set's tiebreak goes to seven
    new: FTF
    steps:
      - sets: ab
      - games: ab ab ab ab ab ab
      - points: bbbbbbb
      - expect: {getPlayerASets: 1, getPlayerBSets: 2}
    hint: Ten points are needed only when isGrandSlam is true.

  - name: testL4TTF5
    about: Outside a Grand Slam, the deciding set's tiebreak goes to seven
    new: TTF
    steps:
      - sets: abab
      - games: ab ab ab ab ab ab
      - points: aaaaaaa
      - expect: {getPlayerASets: 3, getPlayerBSets: 2}
    hint: Ten points are needed only when isGrandSlam is true.

  # The end of the match

  - name: testL4FTF10
    about: A tiebreak can win the match, and nothing changes after that
    new: FTF
    steps:
      - sets: b
      - games: ab ab ab ab ab ab
      - points: bbbbbbb
      - expect: {getPlayerBSets: 2}
      - {call: toString, as: board}
      - {call: getCallOut, as: lastCall}
      - points: a
      - games: a
      - sets: a
      - expect: {toString: {same_as: board}, getCallOut: {same_as: lastCall}}
    points: 0.25
    hint: >-
      The tiebreak that wins the last set wins the match. From then on the three win methods do
      nothing.

  # The serve

  - name: testL4FTF5
    about: In a tiebreak the opener serves one point, then each player serves two
    new: FTF
    steps:
      - games: ab ab ab ab ab ab
      - expect: {getPlayerAServing: true}
      - points: a
      - expect: {getPlayerAServing: false}
      - points: b
      - expect: {getPlayerAServing: false}
      - points: b
      - expect: {getPlayerAServing: true}
      - points: a
      - expect: {getPlayerAServing: true}
      - points: a
      - expect: {getPlayerAServing: false}
    hint: The player whose turn it is opens. The serve changes after points 1, 3, 5 and so on.

  - name: testL4TTT5
    about: In a tiebreak the opener serves one point, then each player serves two
    new: TTT
    steps:
      - games: b aaaaaa
      - games: ab ab ab ab ab ab
      - expect: {getPlayerAServing: false}
      - points: b
      - expect: {getPlayerAServing: true}
      - points: b
      - expect: {getPlayerAServing: true}
      - points: a
      - expect: {getPlayerAServing: false}
    hint: The player whose turn it is opens. The serve changes after points 1, 3, 5 and so on.

  - name: testL4FTF9
    about: The player whose turn it is opens a tiebreak that a point led to
    new: FTF
    steps:
      - games: ab ab ab ab ab a
      - points: bbbb
      - expect: {getPlayerAServing: true}
    hint: >-
      The game that makes it 6-6 changes the serve once, and its last point is no part of the
      tiebreak.

  - name: testL4FTT5a
    about: One player opens a tiebreak, and the other serves the game after it
    new: FTT
    steps:
      - games: ab ab ab ab ab ab
      - expect: {getPlayerAServing: true}
      - points: aaaaaaa
      - expect: {getPlayerAServing: false}
    hint: >-
      The player whose turn it is opens, and the other serves the next game. Who served the last
      point does not matter.

  - name: testL4FTT5b
    about: One player opens a tiebreak, and the other serves the game after it
    new: FTT
    steps:
      - games: ab ab ab ab ab ab
      - expect: {getPlayerAServing: true}
      - points: ab ab bbbbb
      - expect: {getPlayerAServing: false}
    hint: >-
      The player whose turn it is opens, and the other serves the next game. Who served the last
      point does not matter.

  - name: testL4TTF6
    about: The game after a tiebreak is served by the player who did not open it
    new: TTF
    steps:
      - games: b aaaaaa
      - games: ab ab ab ab ab ab
      - points: b aaaaaaa
      - expect: {getPlayerAServing: true}
    hint: Remember who opened. Who served the last point does not matter.

  - name: testL4FTF6
    about: The serve changes after a tiebreak that winGame awards
    hidden: true
    new: FTF
    steps:
      - games: ab ab ab ab ab ab
      - games: b
      - expect: {getPlayerAServing: false}
      - games: a
      - expect: {getPlayerAServing: true}
    hint: A tiebreak changes the serve once, as every game before and after it does.

  # Call-outs

  - name: testL4FTF7
    about: A tiebreak is called in numbers, the higher first, then the leader's name
    new: FTF
    steps:
      - games: ab ab ab ab ab ab
      - points: b
      - expect: {getCallOut: "1-0 Betty"}
    hint: The server's score does not come first here.

  - name: testL4TTT6
    about: A tiebreak is called in numbers, the higher first, then the leader's name
    steps:
      - {new: Tennis, args: [Iga, Coco, true, true, true], as: match}
      - sets: abab
      - games: ab ab ab ab ab ab
      - points: ab ab ab ab ab ab ab ab ab a
      - expect: {getCallOut: "10-9 Iga"}
    hint: The server's score does not come first here.

  - name: testL4TTF7
    about: A level tiebreak is called All, after the number
    new: TTF
    steps:
      - games: ab ab ab ab ab ab
      - points: ab ab
      - expect: {getCallOut: "2-All"}
      - points: ab
      - expect: {getCallOut: "3-All"}
      - points: ab ab ab ab
      - expect: {getCallOut: "7-All"}
    hint: Every level score is called like 2-All. There is no Deuce in a tiebreak.

  - name: testL4FTT6
    about: A point that wins a tiebreak is called Game and Set
    new: FTT
    steps:
      - games: ab ab ab ab ab ab
      - points: bbbbbbb
      - expect: {getCallOut: "Game and Set: Betty"}
    hint: A tiebreak ends the set as any last game does.

  # The score accessors and the scoreboard

  - name: testL4FTF8
    about: Tiebreak points are shown as 0, 1, 2 and so on
    new: FTF
    steps:
      - games: ab ab ab ab ab ab
      - points: a
      - expect: {getPlayerAScore: "1", getPlayerBScore: "0"}
      - points: b ab ab ab ab ab b
      - expect: {getPlayerAScore: "6", getPlayerBScore: "7"}
    hint: There is no 15, 40 or AD in a tiebreak.

  - name: testL4TTT7
    about: The scoreboard shows a tiebreak's points and its next server
    new: TTT
    steps:
      - sets: b
      - games: ab ab ab ab ab ab
      - points: aabab
      - expect:
          toString: |2
               Alice         0  6      3
            S> Betty         1  6      2
    hint: toString is given. It relies on your accessors.
