format: 1
level: L3
title: The tired hurdler
points: 15
checks:
  - name: testL3Zero
    about: With a limit of 0, the tired hurdler stays in front of the first hurdle
    cases: {row: [.|...., ...|..], limit: [0, 0], ends: ["(1,1)", "(3,1)"]}
    picture: getPicture
    steps: &race
      - &course {call: course, on: BuggleWorld, args: [{case: row}], as: world}
      - &tired {new: TiredHurdler, args: [{case: limit}], as: tired}
      - &add {call: add, args: [{ref: tired}]}
      - {call: tick, args: [20]}
      - expect: {getPosition: {case: ends}, getHeading: east}

  - name: testL3Stops
    about: After its last jump, the tired hurdler runs on to the next hurdle and stays there
    hint: Count jumps, not ticks.
    cases: {row: [..|...|.., .|.|.|.|.], limit: [1, 3], ends: ["(5,1)", "(4,1)"]}
    picture: getPicture
    steps: *race

  - name: testL3Finishes
    about: With jumps enough, the tired hurdler reaches the finish
    cases:
      row: [....., ..|.|..., .|.|.|.|., .|....]
      limit: [0, 2, 4, 9]
      ends: ["(5,1)", "(6,1)", "(5,1)", "(5,1)"]
    picture: getPicture
    steps: *race

  - name: testL3OwnCount
    about: Each tired hurdler counts its own jumps
    hint: A static field is shared by all of them.
    needs: [testL3Stops]
    cases: {row: [.|.|.|.|.], limit: [2]}
    picture: getPicture
    steps:
      - *course
      - *tired
      - *add
      - {call: course, on: BuggleWorld, args: [{case: row}], as: otherWorld}
      - {new: TiredHurdler, args: [3], as: other}
      - {call: add, on: otherWorld, args: [{ref: other}]}
      - {call: tick, on: otherWorld, args: [5]}
      - {call: tick, args: [5]}
      - expect: {getPosition: "(3,1)"}

  - name: testL3Random
    about: The tired hurdler runs any course, one cell a tick, until it is too tired
    cases:
      seed: [21, 22, 23, 24, 25, 26, 27, 28, 29, 30]
      limit: [0, 1, 1, 2, 2, 3, 3, 4, 5, 6]
    picture: getPicture
    steps:
      - {call: randomCourse, on: BuggleWorld, args: [{case: seed}], as: world}
      - *tired
      - *add
      - {call: tick, args: [18]}
      - expect: {getRoute: {from: reference}}
