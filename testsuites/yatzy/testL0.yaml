format: 1
level: L0
title: Classes
points: 3
checks:
  - name: classGame
    about: There is a class Game
    diagram: 03-class_diagram.pdf
    classes: [Game]
  - name: classDie
    about: There is a class Die
    diagram: 03-class_diagram.pdf
    classes: [Die]
  - name: classScoringCategory
    about: There is a class ScoringCategory
    diagram: 03-class_diagram.pdf
    classes: [ScoringCategory]
  - name: classNumberCategory
    about: There is a class NumberCategory
    diagram: 03-class_diagram.pdf
    classes: [NumberCategory]
  - name: classSequenceCategory
    about: There is a class SequenceCategory
    diagram: 03-class_diagram.pdf
    classes: [SequenceCategory]
  - name: classMatchingCategory
    about: There is a class MatchingCategory
    diagram: 03-class_diagram.pdf
    classes: [MatchingCategory]
