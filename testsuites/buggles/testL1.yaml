format: 1
level: L1
title: Finish line and jump
points: 25
checks:
  - name: testL1Finish
    about: atFinishLine is true in front of the east wall
    cases: {row: [....., ....|., .|.|.|.|., ................], column: [5, 5, 5, 16]}
    picture: getPicture
    steps:
      - &course {call: course, on: BuggleWorld, args: [{case: row}], as: world}
      - &hurdler {new: Hurdler}
      - &place {call: addAt, args: [{ref: hurdler}, {case: column}]}
      - {on: hurdler, expect: {atFinishLine: true}}

  - name: testL1Open
    about: atFinishLine is false on open ground
    hint: One cell before the last is not the finish yet.
    cases: {row: [....., ....., .|....], column: [1, 4, 2]}
    picture: getPicture
    steps: [*course, *hurdler, *place, {on: hurdler, expect: {atFinishLine: false}}]

  - name: testL1Hurdle
    about: atFinishLine is false in front of a hurdle
    hint: A hurdle is one cell high. Is there a wall one row up, too?
    cases: &hurdles
      row: [.|...., ..|..., ....|., .|.|.|.|., ...............|.]
      column: [1, 2, 4, 3, 15]
    picture: getPicture
    steps: [*course, *hurdler, *place, {on: hurdler, expect: {atFinishLine: false}}]

  - name: testL1KeepsPlace
    about: atFinishLine leaves the buggle where it was, facing the same way
    hint: Undo every move before you return, whichever the answer.
    cases: &everywhere
      row: [....., ..|..., ....., ....|.]
      column: [2, 2, 5, 5]
    picture: getPicture
    steps:
      - *course
      - *hurdler
      - *place
      - {call: atFinishLine, on: hurdler, keeps: [world.getPosition, world.getHeading]}

  - name: testL1PaintsNothing
    about: atFinishLine paints nothing
    hint: Lift the brush before you look.
    cases: *everywhere
    picture: getPicture
    steps: [*course, *hurdler, *place, {call: atFinishLine, on: hurdler, keeps: [world.getPainted]}]

  - name: testL1KeepsBrush
    about: atFinishLine leaves the brush down
    cases: *everywhere
    picture: getPicture
    steps: [*course, *hurdler, *place, {call: atFinishLine, on: hurdler, keeps: [world.isBrushDown]}]

  - name: testL1JumpLands
    about: jumpHurdle lands one cell further east, in the bottom row
    cases:
      <<: *hurdles
      lands: ["(2,1)", "(3,1)", "(5,1)", "(4,1)", "(16,1)"]
    picture: getPicture
    steps:
      - *course
      - *hurdler
      - *place
      - {call: jumpHurdle, on: hurdler}
      - expect: {getPosition: {case: lands}}

  - name: testL1JumpHeading
    about: jumpHurdle ends facing east
    cases: *hurdles
    picture: getPicture
    steps: [*course, *hurdler, *place, {call: jumpHurdle, on: hurdler}, expect: {getHeading: east}]
