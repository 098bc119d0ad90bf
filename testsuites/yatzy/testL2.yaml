format: 1
level: L2
title: Notation
points: 1.5
checks:
  - name: abstract
    about: ScoringCategory and its assignScore() are shown as abstract
    hint: Put each name in italics, or write {abstract} after it.
    diagram: 03-class_diagram.pdf
    abstract: [ScoringCategory, ScoringCategory.assignScore]
  - name: inheritance
    about: The three kinds of category inherit from ScoringCategory
    hint: Inheritance is a solid line with a hollow triangle at the parent.
    diagram: 03-class_diagram.pdf
    relations:
      - NumberCategory inherits ScoringCategory
      - SequenceCategory inherits ScoringCategory
      - MatchingCategory inherits ScoringCategory
  - name: aggregation
    about: A Game aggregates five dice and its scoring categories
    hint: The hollow diamond goes at the whole, and the multiplicity at the part.
    diagram: 03-class_diagram.pdf
    relations:
      - Game aggregates 5 Die
      - Game aggregates ScoringCategory
