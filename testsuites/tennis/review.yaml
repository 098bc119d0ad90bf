# A TA marks these with `grader review`. Until then their points are pending.
format: 1
level: review
title: Review by a TA
points: 18

checks:
  - name: simpleAndDirect
    about: The code is simple and direct
    points: 6
    rubric: >-
      Each rule of the game is easy to find in the code. Conditions say what they mean, without
      a branch for every possible score or a special case that a general rule already covers.

  - name: noDuplicatedCode
    about: No code is duplicated
    points: 5
    rubric: >-
      Each rule is written once. A point that wins a game goes through winGame, a game that wins
      a set goes through winSet, and the two players share their logic.

  - name: noNeedlessFields
    about: Every field is needed
    points: 4
    rubric: >-
      No field goes unread, holds what other fields already tell, or would do as a local variable.

  - name: meaningfulNames
    about: Names say what they stand for
    points: 3
    rubric: >-
      Fields, variables and helper methods can be understood from their names alone, and follow
      one naming convention.
