# Only winSet is called here: a solution finished to this level has stubs for winGame and
# winPoint.
format: 1
level: L1
title: Sets and the match
points: 10

checks:
  # Counting sets

  - name: testL1FFF1a
    about: winSet gives the set to the player it names
    new: FFF
    steps:
      - sets: a
      - expect: {getPlayerASets: 1, getPlayerBSets: 0}
    hint: winSet(true) is a set for A, and winSet(false) a set for B.

  - name: testL1FFF1b
    about: winSet gives the set to the player it names
    new: FFF
    steps:
      - sets: b
      - expect: {getPlayerASets: 0, getPlayerBSets: 1}
    hint: winSet(true) is a set for A, and winSet(false) a set for B.

  - name: testL1FFT1
    about: Two sets win a best of three, and later sets are not counted
    new: FFT
    steps:
      - sets: aaa
      - expect: {getPlayerASets: 2, getPlayerBSets: 0}
    hint: winSet counts every set until a player has two. From then on it does nothing.

  - name: testL1FTF1
    about: Two sets win a best of three, and later sets are not counted
    new: FTF
    steps:
      - sets: abb ab
      - expect: {getPlayerASets: 1, getPlayerBSets: 2}
    hint: winSet counts every set until a player has two. From then on it does nothing.

  - name: testL1TFF1
    about: Two sets do not win a best of five
    new: TFF
    steps:
      - sets: aabb
      - expect: {getPlayerASets: 2, getPlayerBSets: 2}
    hint: How many sets are needed depends on isBestOfFive.

  - name: testL1TTF1
    about: Three sets win a best of five, and later sets are not counted
    new: TTF
    steps:
      - sets: bbb ba
      - expect: {getPlayerASets: 0, getPlayerBSets: 3}
    hint: winSet counts every set until a player has three. From then on it does nothing.

  - name: testL1TTT1
    about: Three sets win a best of five, and later sets are not counted
    new: TTT
    steps:
      - sets: ababa ba
      - expect: {getPlayerASets: 3, getPlayerBSets: 2}
    hint: winSet counts every set until a player has three. From then on it does nothing.

  # Call-outs

  - name: testL1FFF2
    about: A set is called Game and Set, with its winner's name
    new: FFF
    steps:
      - sets: b
      - expect: {getCallOut: "Game and Set: Betty"}
    hint: Compare the capitals, the colon and the spaces too.

  - name: testL1TFT1
    about: A set is called Game and Set, with its winner's name
    new: TFT
    steps:
      - sets: aba
      - expect: {getCallOut: "Game and Set: Alice"}
    hint: Compare the capitals, the colon and the spaces too.

  - name: testL1FTT1
    about: The last set is called Game, Set and Match, with the winner's name
    new: FTT
    steps:
      - sets: aba
      - expect: {getCallOut: "Game, Set and Match: Alice"}
    hint: Count the set first, then ask whether the match is over.

  - name: testL1TFF2
    about: The last set is called Game, Set and Match, with the winner's name
    steps:
      - {new: Tennis, args: [Zoë, Li Na, true, false, false], as: match}
      - sets: bbab
      - expect: {getCallOut: "Game, Set and Match: Li Na"}
    hint: Count the set first, then ask whether the match is over.

  - name: testL1FFF3
    about: Two sets win a best of three, and the call-out then stays as it is
    new: FFF
    steps:
      - sets: bb
      - expect: {getPlayerBSets: 2}
      - {call: getCallOut, as: lastCall}
      - sets: a
      - expect: {getCallOut: {same_as: lastCall}}
    hint: Two sets win this match. From then on winSet changes nothing, not even the call-out.

  # The opening scoreboard

  - name: testL1FFF4
    about: The scoreboard opens with both names, all zeros and A to serve
    new: FFF
    steps:
      - expect:
          toString: |
            S> Alice         0  0      0
               Betty         0  0      0
    hint: toString is given. It relies on your accessors for the names, the server and the score.

  - name: testL1TTT2
    about: The scoreboard opens with both names, all zeros and A to serve
    steps:
      - {new: Tennis, args: [Rafael, Juan Martin del Potro, true, true, true], as: match}
      - expect:
          toString: |
            S> Rafael        0  0      0
               Juan Martin del Potro  0  0      0
    hint: toString is given. It relies on your accessors for the names, the server and the score.

  # The class as a whole

  - name: testL1FFF5
    about: Two matches keep their sets and their length apart
    steps:
      - {new: Tennis, args: [Alice, Betty, false, false, false], as: first}
      - {call: winSet, on: first, args: [true]}
      - {new: Tennis, args: [Carla, Dora, true, false, false], as: second}
      - {call: winSet, on: second, args: [false]}
      - {call: winSet, on: first, args: [true]}
      - {expect: {getPlayerASets: 0, getPlayerBSets: 1}, on: second}
      - {expect: {getPlayerASets: 2, getPlayerBSets: 0}, on: first}
      - {expect: {getCallOut: {pattern: "(?i).*match.*"}}, on: first}
    hint: >-
      Each match counts its own sets, up to its own length. Keep both in instance fields, not in
      static or class-level ones.

  - name: testL1TFT2
    about: runSets awards a set for each a or b
    new: TFT
    steps:
      - {call: runSets, args: [aba]}
      - expect: {getPlayerASets: 2, getPlayerBSets: 1}
    hint: runSets is given in the starter file, and relies on your winSet.

  - name: testL1FTT2
    about: The length of a match depends on isBestOfFive alone
    hidden: true
    new: FTT
    steps:
      - sets: bab
      - expect: {getCallOut: {pattern: "(?i).*match.*"}}
    hint: >-
      The call-out announces the match after two sets unless the constructor's first flag is true.
