format: 1
level: A
title: It compiles and runs
points: 25
checks:
  - {name: testACompiles, about: The code compiles, points: 2, api: builds}
  - name: testAClean
    about: Every file compiles as it is, in the package project1
    points: 2
    api: clean
  - name: testAOracles
    about: Each oracle is an IOracle with a constructor that takes nothing
    points: 3
    api:
      - LuckTester
      - LuckTester.new
      - LuckyOccurrenceCounter
      - LuckyOccurrenceCounter.new
      - TextSearcher
      - TextSearcher.new
  - name: testAUtilities
    about: Utilities keeps its given signatures
    points: 1
    api: [Utilities, Utilities.isLetterPair, Utilities.bestOmen]
  - name: testARuns
    about: The program runs to a normal end with the argument UW
    points: 9
    steps: [{call: main, on: P1Main, args: [[UW]]}]
  - name: classDiagram
    about: The diagram shows the classes and how they are related
    points: 8
    rubric: >-
      Both interfaces, the three oracles, their omens, Utilities and P1Main are there.
      Arrows tell implementing from using, and point the right way.
