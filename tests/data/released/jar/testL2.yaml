format: 1
level: L2
title: Style
checks:
  - {name: flat, about: There are no globals, points: 2, each: 1, source: ban, constructs: [global]}
  - {name: clear, about: It is clear, points: 4, rubric: It reads well.}
