format: 1
level: L2
title: The race
points: 20
checks:
  - name: testL2Flat
    about: With no hurdle ahead, a tick is one step
    cases: {row: [....., ................]}
    picture: getPicture
    steps: &race
      - &course {call: course, on: BuggleWorld, args: [{case: row}], as: world}
      - &hurdler {new: Hurdler}
      - &add {call: add, args: [{ref: hurdler}]}
      - {call: tick, args: [4]}
      - expect: {getRoute: "(2,1) (3,1) (4,1) (5,1)"}

  - name: testL2Hurdle
    about: At a hurdle, a tick is one jump
    hint: A jump is the whole tick. No step follows it.
    cases: {row: [.|....., ..|....]}
    picture: getPicture
    steps: *race

  - name: testL2EveryGap
    about: The hurdler jumps hurdles that follow one another
    cases: {row: [.|.|.|.|.]}
    picture: getPicture
    steps: *race

  - name: testL2LastGap
    about: The hurdler jumps a hurdle just before the finish
    cases: {row: [....|.]}
    picture: getPicture
    steps: *race

  - name: testL2Stays
    about: At the finish, more ticks change nothing
    cases: {row: [....., ....|.]}
    picture: getPicture
    steps:
      - *course
      - *hurdler
      - {call: addAt, args: [{ref: hurdler}, 5]}
      - {call: tick, args: [1], keeps: [getPosition, getHeading]}
      - {call: tick, args: [6], keeps: [getPosition, getHeading]}

  - name: testL2Random
    about: The hurdler runs any course, one cell a tick
    cases: {seed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    picture: getPicture
    steps:
      - {call: randomCourse, on: BuggleWorld, args: [{case: seed}], as: world}
      - *hurdler
      - *add
      - {call: tick, args: [18]}
      - expect: {getRoute: {from: reference}}
