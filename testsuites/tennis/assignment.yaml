format: 1
name: tennis
title: Tennis
description: README.md

languages:
  python:
    files: [tennis.py]
  java:
    files: [Tennis.java]
    package: hw2
    release: 11

references:
  - ../../reference/tennis/tennis.py
  - ../../reference/tennis/Tennis.java
starters: [starter/tennis.py, starter/Tennis.java]
samples: ../../samples/tennis/verdicts.yaml
equivalent_mutants: equivalents.yaml

suites:
  - testL0.yaml
  - testL1.yaml
  - exploreL1.yaml
  - testL2.yaml
  - exploreL2.yaml
  - testL3.yaml
  - exploreL3.yaml
  - testL4.yaml
  - exploreL4.yaml
  - style.yaml
  - review.yaml

# Code that does not compile is graded as a repaired copy, for this percentage of its score.
repair_penalty: 10

# A correct call takes microseconds, so short limits leave room for more attempts.
limits:
  call_seconds: 0.3
  hangs_per_level: 8

classes:
  Tennis:
    constructor:
      playerAName: text
      playerBName: text
      isBestOfFive: bool
      isPlayingTiebreaks: bool
      isGrandSlam: bool
    methods:
      winPoint: {params: {playerAWins: bool}}
      winGame: {params: {playerAWins: bool}}
      winSet: {params: {playerAWins: bool}}
      getPlayerASets: {returns: int}
      getPlayerBSets: {returns: int}
      getPlayerAGames: {returns: int}
      getPlayerBGames: {returns: int}
      # The handout shows an int, and does not say what it is at advantage.
      getPlayerAScore: &score
        returns: text | int
        compare: {text: trimmed, replace: {"[-–]+": "--"}, skip: [int]}
      getPlayerBScore: *score
      getPlayerAServing: {returns: bool}
      getCallOut: {returns: text}
      toString:
        returns: text
        compare: {text: words, replace: {"[-–]+": "--"}}
      runSets: {params: {winners: text}}
      runGames: {params: {winners: text}}
      runPoints: {params: {winners: text}}

# The three letters are the flags: best of five, tiebreaks, Grand Slam.
instances:
  FFF: {new: Tennis, name: match, args: [Alice, Betty, false, false, false]}
  FFT: {new: Tennis, name: match, args: [Alice, Betty, false, false, true]}
  FTF: {new: Tennis, name: match, args: [Alice, Betty, false, true, false]}
  FTT: {new: Tennis, name: match, args: [Alice, Betty, false, true, true]}
  TFF: {new: Tennis, name: match, args: [Alice, Betty, true, false, false]}
  TFT: {new: Tennis, name: match, args: [Alice, Betty, true, false, true]}
  TTF: {new: Tennis, name: match, args: [Alice, Betty, true, true, false]}
  TTT: {new: Tennis, name: match, args: [Alice, Betty, true, true, true]}

# `games: aab` is winGame(true), winGame(true), winGame(false).
shorthands:
  sets: {call: winSet, letters: {a: [true], b: [false]}, shown_as: runSets}
  games: {call: winGame, letters: {a: [true], b: [false]}, shown_as: runGames}
  points: {call: winPoint, letters: {a: [true], b: [false]}, shown_as: runPoints}

# What the checks of exploreL1.yaml to exploreL4.yaml may call. Sets come first, then games, then
# points: the handout leaves other orders open until the match is won.
explorations:
  sets:
    instances: &every [FFF, FFT, FTF, FTT, TFF, TFT, TTF, TTT]
    calls: [winSet]
    over: &won {getCallOut: {pattern: "Game, Set and Match.*"}}
    depth: 7
    budget: 250
    effort: 800
  games:
    instances: *every
    phases: [[winSet], [winGame]]
    avoid: &tiebreak {isPlayingTiebreaks: true, getPlayerAGames: 6, getPlayerBGames: 6}
    over: *won
    depth: 70
  points:
    instances: *every
    phases: [[winSet], [winGame], [winPoint]]
    avoid: *tiebreak
    over: *won
    depth: 100
    effort: 7000
  tiebreaks:
    instances: [FTF, FTT, TTF, TTT]
    phases: [[winSet], [winGame], [winPoint]]
    through: *tiebreak
    over: *won
    depth: 130
    effort: 12000
