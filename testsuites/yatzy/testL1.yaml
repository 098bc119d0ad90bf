format: 1
level: L1
title: Members
points: 2.5
checks:
  - name: membersDie
    about: A Die has a value, and can be rolled
    diagram: 03-class_diagram.pdf
    partial_credit: true
    members:
      Die: ["value: Integer", "roll()"]
  - name: membersScoringCategory
    about: A ScoringCategory has a score, knows whether it was scored, and scores dice
    diagram: 03-class_diagram.pdf
    partial_credit: true
    members:
      ScoringCategory: ["score: Integer", "hasBeenScored: Boolean", "assignScore(dice: Die[*])"]
  - name: membersNumberCategory
    about: A NumberCategory knows which die value counts, and overrides assignScore()
    diagram: 03-class_diagram.pdf
    partial_credit: true
    members:
      NumberCategory: [any, "assignScore()"]
  - name: membersSequenceCategory
    about: A SequenceCategory knows where it starts or ends, and overrides assignScore()
    diagram: 03-class_diagram.pdf
    partial_credit: true
    members:
      SequenceCategory: [any, "assignScore()"]
  - name: membersMatchingCategory
    about: A MatchingCategory knows the sizes of its two matches, and overrides assignScore()
    diagram: 03-class_diagram.pdf
    partial_credit: true
    members:
      MatchingCategory: [any, any, "assignScore()"]
