format: 1
level: L3
title: Marked by a TA
points: 1
checks:
  - name: nothingElseWrong
    about: Nothing else is wrong
    rubric: >-
      The diagram holds nothing from outside the domain, such as windows or text boxes, and no
      other misuse of UML. Remarks on names cost nothing.
  - name: commitMessage
    about: The diagram has a meaningful commit message
    rubric: The latest commit that changed 03-class_diagram.pdf says what it adds or changes.
