format: 1
level: L3
title: Readable code
points: 10
checks:
  - name: readable
    about: The code is easy to follow
    rubric: Names say what they hold, the discount's numbers have names, and nothing is written twice.
