# Sets first, then games, then points. Nothing here reaches 6-6 in a match with tiebreaks.
format: 1
level: L3
title: Points and call-outs
points: 20

checks:
  # Winning a game

  - name: testL3FFF1
    about: Four points with a lead of two win the game
    new: FFF
    steps:
      - points: aaa
      - expect: {getPlayerAGames: 0, getPlayerBGames: 0}
      - points: a
      - expect: {getPlayerAGames: 1, getPlayerBGames: 0}
    hint: Three points win nothing yet. The fourth wins the game, if it gives a lead of two.

  - name: testL3TTF1
    about: Four points with a lead of two win the game
    new: TTF
    steps:
      - points: ab ab b
      - expect: {getPlayerAGames: 0, getPlayerBGames: 0}
      - points: b
      - expect: {getPlayerAGames: 0, getPlayerBGames: 1}
    hint: Three points win nothing yet. The fourth wins the game, if it gives a lead of two.

  - name: testL3FFT1
    about: After deuce, a game takes a lead of two
    new: FFT
    steps:
      - points: ab ab ab a
      - expect: {getPlayerAGames: 0, getPlayerBGames: 0}
      - points: a
      - expect: {getPlayerAGames: 1, getPlayerBGames: 0}
    hint: One point ahead is only advantage. Two ahead wins the game.

  - name: testL3TFT1
    about: After deuce, a game takes a lead of two
    new: TFT
    steps:
      - points: ab ab ab ab ba b
      - expect: {getPlayerAGames: 0, getPlayerBGames: 0}
      - points: b
      - expect: {getPlayerAGames: 0, getPlayerBGames: 1}
    hint: One point ahead is only advantage. Two ahead wins the game.

  - name: testL3FTF1
    about: A new game starts at 0-0
    new: FTF
    steps:
      - points: ab ab aa
      - expect: {getPlayerAScore: "0", getPlayerBScore: "0"}
    hint: Reset both players' points when a game ends.

  - name: testL3FTT1
    about: A game won on points can win the set
    new: FTT
    steps:
      - games: bbbbb
      - points: bbbb
      - expect: {getPlayerASets: 0, getPlayerBSets: 1}
    hint: Let winPoint call winGame, which knows about sets.

  - name: testL3FFT2
    about: Without tiebreaks, the game at 6-6 is an ordinary game
    new: FFT
    steps:
      - sets: ab
      - games: ab ab ab ab ab ab
      - points: aaaa
      - expect: {getPlayerAGames: 7, getPlayerBGames: 6}
    hint: isGrandSlam does nothing without tiebreaks.

  - name: testL3TFF1
    about: The serve changes when a game ends, and not during it
    new: TFF
    steps:
      - points: a
      - expect: {getPlayerAServing: true}
      - points: aa
      - expect: {getPlayerAServing: true}
      - points: a
      - expect: {getPlayerAServing: false}
      - points: b
      - expect: {getPlayerAServing: false}
    hint: Only a point that wins a game changes the serve. Leave that to winGame.

  # Call-outs

  - name: testL3FFF2a
    about: Points are called Love, Fifteen, Thirty and Forty
    new: FFF
    steps:
      - points: a
      - expect: {getCallOut: "Fifteen-Love"}
      - points: a
      - expect: {getCallOut: "Thirty-Love"}
      - points: a
      - expect: {getCallOut: "Forty-Love"}
    hint: The server's word comes first, then a hyphen without spaces, then the receiver's.

  - name: testL3FFF2b
    about: Points are called Love, Fifteen, Thirty and Forty
    new: FFF
    steps:
      - points: bb
      - expect: {getCallOut: "Love-Thirty"}
      - points: ab
      - expect: {getCallOut: "Fifteen-Forty"}
      - points: a
      - expect: {getCallOut: "Thirty-Forty"}
    hint: The server's word comes first, then a hyphen without spaces, then the receiver's.

  - name: testL3FFF3
    about: The server's score is called first
    new: FFF
    steps:
      - games: a
      - points: aab
      - expect: {getCallOut: "Fifteen-Thirty"}
    hint: Who serves this game?

  - name: testL3TTT1
    about: The server's score is called first
    new: TTT
    steps:
      - sets: a
      - games: aba
      - points: b
      - expect: {getCallOut: "Fifteen-Love"}
    hint: Who serves this game?

  - name: testL3FTF2
    about: 1-1 and 2-2 are called Fifteen-All and Thirty-All
    new: FTF
    steps:
      - points: ab
      - expect: {getCallOut: "Fifteen-All"}
    hint: Deuce starts only at three points each.

  - name: testL3TFF2
    about: 1-1 and 2-2 are called Fifteen-All and Thirty-All
    new: TFF
    steps:
      - points: bbaa
      - expect: {getCallOut: "Thirty-All"}
    hint: Deuce starts only at three points each.

  - name: testL3FTT2a
    about: Level from 3-3 on is called Deuce
    new: FTT
    steps:
      - points: baabba
      - expect: {getCallOut: "Deuce"}
    hint: It does not matter who won the last point, or in which order they came.

  - name: testL3FTT2b
    about: Level from 3-3 on is called Deuce
    new: FTT
    steps:
      - points: aaabbb
      - expect: {getCallOut: "Deuce"}
    hint: It does not matter who won the last point, or in which order they came.

  - name: testL3TTF2
    about: Level from 3-3 on is called Deuce
    new: TTF
    steps:
      - points: ab ab ab ab
      - expect: {getCallOut: "Deuce"}
      - points: ba
      - expect: {getCallOut: "Deuce"}
    hint: It does not matter who won the last point, or in which order they came.

  - name: testL3FFT3
    about: One ahead after deuce is called Advantage, with the leader's name
    new: FFT
    steps:
      - games: b
      - points: ab ab ab a
      - expect: {getCallOut: "Advantage Alice"}
    hint: Name the player who leads, whoever serves.

  - name: testL3TFT2
    about: One ahead after deuce is called Advantage, with the leader's name
    steps:
      - {new: Tennis, args: [Roger, Novak, true, false, true], as: match}
      - points: ab ab ab ab b
      - expect: {getCallOut: "Advantage Novak"}
    hint: Name the player who leads, whoever serves.

  - name: testL3FTF3
    about: A point that wins a game is called Game, with the winner's name
    new: FTF
    steps:
      - points: bbbb
      - expect: {getCallOut: "Game: Betty"}
    hint: Do not overwrite the call-out after winGame has made it.

  - name: testL3TTF3
    about: A point that wins a set is called Game and Set
    new: TTF
    steps:
      - games: aaaaa
      - points: aaaa
      - expect: {getCallOut: "Game and Set: Alice"}
    hint: Let winPoint call winGame, and winGame call winSet.

  - name: testL3FFF4
    about: A point that wins the match is called Game, Set and Match
    new: FFF
    steps:
      - sets: b
      - games: bbbbb
      - points: bbbb
      - expect: {getCallOut: "Game, Set and Match: Betty"}
    hint: Let winPoint call winGame, and winGame call winSet.

  - name: testL3TTT2
    about: The first point of a new game is called for its new server
    hidden: true
    new: TTT
    steps:
      - points: ab ab ab bb
      - points: a
      - expect: {getCallOut: "Love-Fifteen"}
    hint: The game before ended in winPoint. Did everything start afresh?

  # The score accessors and the scoreboard

  - name: testL3FFF5
    about: Points are shown as 0, 15, 30 and 40
    new: FFF
    steps:
      - points: a
      - expect: {getPlayerAScore: "15", getPlayerBScore: "0"}
      - points: abbb
      - expect: {getPlayerAScore: "30", getPlayerBScore: "40"}
    hint: The score accessors give what the scoreboard shows, not a count of points.

  - name: testL3TFF3
    about: Deuce is shown as 40 and 40
    new: TFF
    steps:
      - points: ab ab ab
      - expect: {getPlayerAScore: "40", getPlayerBScore: "40"}
      - points: ba
      - expect: {getPlayerAScore: "40", getPlayerBScore: "40"}
    hint: That holds for every deuce, not just the first.

  - name: testL3FTF4
    about: Advantage is shown as AD, with a dash for the other player
    new: FTF
    steps:
      - points: ab ab ab a
      - expect: {getPlayerAScore: "AD", getPlayerBScore: "--"}
      - points: bb
      - expect: {getPlayerAScore: "--", getPlayerBScore: "AD"}
    hint: Whoever leads after deuce shows AD, and the other a dash in place of 40.

  - name: testL3TTT3
    about: The scoreboard shows the server, sets, games and points
    new: TTT
    steps:
      - sets: aba
      - games: bab
      - points: aab
      - expect:
          toString: |2
               Alice         2  1     30
            S> Betty         1  2     15
    hint: toString is given. It relies on your accessors.

  - name: testL3FFT4
    about: The scoreboard shows the server, sets, games and points
    new: FFT
    steps:
      - games: aa
      - points: bbb
      - expect:
          toString: |
            S> Alice         0  2      0
               Betty         0  0     40
    hint: toString is given. It relies on your accessors.

  - name: testL3TFT3
    about: The scoreboard shows advantage as AD and a dash
    new: TFT
    steps:
      - points: ab ab ab b
      - expect:
          toString: |
            S> Alice         0  0     --
               Betty         0  0     AD
    hint: toString relies on your score accessors.

  - name: testL3FFF6
    about: Two players may have the same name
    hidden: true
    steps:
      - {new: Tennis, args: [Kim, Kim, false, false, false], as: match}
      - games: b
      - points: bba
      - expect:
          toString: |2
               Kim           0  0     15
            S> Kim           0  1     30
    hint: Tell the players apart as A and B, never by their names.

  # The end of the match

  - name: testL3FTT3
    about: Two sets win a best of three, and the points then stay as they are
    new: FTT
    steps:
      - sets: aa
      - expect: {getPlayerASets: 2}
      - {call: getPlayerAScore, as: scoreA}
      - {call: getPlayerBScore, as: scoreB}
      - points: abb
      - expect: {getPlayerAScore: {same_as: scoreA}, getPlayerBScore: {same_as: scoreB}}
    hint: Count sets until the match is won. From then on winPoint changes nothing.

  - name: testL3TTF4
    about: Three sets win a best of five, and no point is called after that
    new: TTF
    steps:
      - sets: bbb
      - expect: {getPlayerBSets: 3}
      - {call: getCallOut, as: lastCall}
      - points: a
      - expect: {getCallOut: {same_as: lastCall}}
    hint: >-
      Count sets until the match is won. From then on winPoint changes nothing, not even the
      call-out.

  - name: testL3TFT4
    about: A point can win the match, and nothing changes after that
    new: TFT
    steps:
      - sets: bb
      - games: bbbbb
      - points: bbbb
      - expect: {getPlayerBSets: 3}
      - {call: toString, as: board}
      - {call: getCallOut, as: lastCall}
      - points: aaaaa
      - games: a
      - sets: a
      - expect: {toString: {same_as: board}, getCallOut: {same_as: lastCall}}
    points: 0.25
    hint: >-
      The point that wins the last set wins the match. From then on the three win methods do
      nothing.

  # The class as a whole

  - name: testL3FFF7
    about: Accessors change nothing, and the game goes on after they are called
    new: FFF
    steps:
      - points: aaaa ab ab ab a
      - {call: toString, as: board}
      - {call: getCallOut, as: firstCall}
      - {call: getPlayerAScore}
      - {call: getPlayerBScore}
      - {call: getPlayerAServing}
      - expect: {getCallOut: {same_as: firstCall}, toString: {same_as: board}}
      - points: a
      - expect: {getPlayerAGames: 2, getPlayerBGames: 0}
    hint: >-
      Reading the score or the call-out assigns to no field, so the point after advantage still wins
      the game.

  - name: testL3FFF8
    about: Two matches keep their points apart
    steps:
      - {new: Tennis, args: [Alice, Betty, false, false, false], as: first}
      - {call: winPoint, on: first, args: [true]}
      - {new: Tennis, args: [Carla, Dora, false, false, false], as: second}
      - {call: winPoint, on: second, args: [false]}
      - {expect: {getPlayerAScore: "15", getPlayerBScore: "0"}, on: first}
      - {expect: {getPlayerAScore: "0", getPlayerBScore: "15"}, on: second}
    hint: >-
      Each match shows its own points, as 0, 15, 30 or 40. Keep them in instance fields, not in
      static or class-level ones.

  - name: testL3TFF4
    about: runPoints awards a point for each a or b
    new: TFF
    steps:
      - {call: runPoints, args: [aaaabbbbaaaabbb]}
      - expect: {getPlayerAGames: 2, getPlayerBGames: 1}
    hint: runPoints is given in the starter file, and relies on your winPoint.
