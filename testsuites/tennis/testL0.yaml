# Nothing here runs a method, so the starter file's stubs pass. No flag matters either, and
# every name says FFF.
format: 1
level: L0
title: The class and its methods
points: 7

checks:
  - name: testL0FFF1
    about: The file compiles or loads
    api: builds
    points: 1
    hint: Fix the first error that is shown. Later ones often follow from it.

  - name: testL0FFF2
    about: The file is laid out as the handout says
    api: clean
    points: 1
    hint: In Java the package is hw2. In Python, importing tennis.py only defines the class.

  - name: testL0FFF3
    about: Tennis is a public class whose constructor takes two names and three flags
    api: [Tennis, Tennis.new]
    points: 1
    hint: The order is playerAName, playerBName, isBestOfFive, isPlayingTiebreaks, isGrandSlam.

  - name: testL0FFF4
    about: winSet takes one boolean and returns nothing
    api: [Tennis.winSet]
    hint: Compare names, parameters, return types and access modifiers with the starter file.

  - name: testL0FFF5
    about: winGame takes one boolean and returns nothing
    api: [Tennis.winGame]
    hint: Compare names, parameters, return types and access modifiers with the starter file.

  - name: testL0FFF6
    about: winPoint takes one boolean and returns nothing
    api: [Tennis.winPoint]
    hint: Compare names, parameters, return types and access modifiers with the starter file.

  - name: testL0FFF7
    about: Each player has an accessor for sets
    api: [Tennis.getPlayerASets, Tennis.getPlayerBSets]
    hint: Compare names, parameters, return types and access modifiers with the starter file.

  - name: testL0FFF8
    about: Each player has an accessor for games
    api: [Tennis.getPlayerAGames, Tennis.getPlayerBGames]
    hint: Compare names, parameters, return types and access modifiers with the starter file.

  - name: testL0FFF9
    about: Each player has an accessor for points
    api: [Tennis.getPlayerAScore, Tennis.getPlayerBScore]
    hint: Compare names, parameters, return types and access modifiers with the starter file.

  - name: testL0FFF10
    about: getPlayerAServing returns a boolean
    api: [Tennis.getPlayerAServing]
    hint: Compare names, parameters, return types and access modifiers with the starter file.

  - name: testL0FFF11
    about: getCallOut returns text
    api: [Tennis.getCallOut]
    hint: Compare names, parameters, return types and access modifiers with the starter file.

  - name: testL0FFF12
    about: The scoreboard method from the starter file is there
    api: [Tennis.toString]
    hint: Copy toString (in Python, __str__) back from the starter file.

  - name: testL0FFF13
    about: The three run methods from the starter file are there
    api: [Tennis.runSets, Tennis.runGames, Tennis.runPoints]
    hint: Copy them back from the starter file.
