# The grader proposes these points. A TA can overrule any finding with `grader review`.
format: 1
level: style
title: Style rules
points: 15

checks:
  - name: noLoops
    about: There are no loops
    points: 2
    each: 1
    source: ban
    constructs: [loop]
    instead: Each call awards one point, game or set, so `if` is all that you need.
    # The starter file's finished methods, and a demo that runs only when the file is started.
    exempt: &given [toString, runSets, runGames, runPoints, main]

  - name: oneClass
    about: Tennis is the only class
    points: 1
    source: no-extra-classes
    exempt: *given

  - name: noOutsideLibraries
    about: No outside library is used
    points: 1
    source: no-outside-libraries
    exempt: *given

  - name: privateFields
    about: Every field is private
    points: 2
    proportional: true
    source: private-fields
    exempt: *given

  - name: accessorsAssignNothing
    about: Accessors assign to no field
    points: 1
    proportional: true
    source: accessors-assign-nothing
    exempt: *given

  - name: noConsoleOutput
    about: Nothing is printed
    points: 2
    each: 0.5
    source: ban
    constructs: [print]
    instead: Return text, and leave it to the caller to print it.
    exempt: *given

  - name: docComments
    about: The class and its members have doc comments
    points: 3
    proportional: true
    source: [doc-comments, doc-tags]
    exempt: *given

  - name: indentation
    about: Indentation is consistent
    points: 2
    proportional: true
    source: indentation
    exempt: *given

  - name: commentPlacement
    about: A comment in a method stands above its code, at the same depth
    points: 1
    proportional: true
    source: comment-placement
    exempt: *given

  - name: notesForTheTA
    about: Notes for the TA, which cost nothing
    points: 0
    staff_only: true
    source: [unread-fields, one-method-fields, duplicated-blocks, one-letter-names]
    exempt: *given
