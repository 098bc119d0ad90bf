format: 1
level: L4
title: The follower
points: 30
checks:
  - name: testL4Straight
    about: The follower moves one bagel a tick along a straight trail
    cases: {path: [EE], ticks: [2], route: ["(2,1) (3,1)"]}
    picture: getPicture
    steps: &follow
      - &trail {call: trail, on: BuggleWorld, args: [5, {case: path}], as: world}
      - &follower {new: Follower}
      - &add {call: add, args: [{ref: follower}]}
      - {call: tick, args: [{case: ticks}]}
      - expect: {getRoute: {case: route}}

  - name: testL4Left
    about: The follower turns left to the next bagel, and steps there in the same tick
    cases: {path: [N, ENN], ticks: [1, 3], route: ["(1,2)", "(2,1) (2,2) (2,3)"]}
    picture: getPicture
    steps: *follow

  - name: testL4Right
    about: The follower turns right to the next bagel, and steps there in the same tick
    cases: {path: [ENNE], ticks: [4], route: ["(2,1) (2,2) (2,3) (3,3)"]}
    picture: getPicture
    steps: *follow

  - name: testL4Walls
    about: The follower follows a trail along the walls and round the corners
    hint: Look for a wall before you step to look for a bagel.
    cases:
      path: [EEEENNNNW, NNNNEEEES]
      ticks: [9, 9]
      route:
        - (2,1) (3,1) (4,1) (5,1) (5,2) (5,3) (5,4) (5,5) (4,5)
        - (1,2) (1,3) (1,4) (1,5) (2,5) (3,5) (4,5) (5,5) (5,4)
    picture: getPicture
    steps: *follow

  - name: testL4Stays
    about: The follower stays on the last cell, however often the clock ticks
    hint: By the second tick there, the bagel is gone.
    cases: {path: ["", E, ENN], ends: ["(1,1)", "(2,1)", "(2,3)"]}
    picture: getPicture
    steps:
      - *trail
      - *follower
      - *add
      - {call: tick, args: [4]}
      - expect: {getPosition: {case: ends}}
      - {call: tick, args: [1], keeps: [getPosition]}
      - {call: tick, args: [6], keeps: [getPosition]}

  - name: testL4Bagels
    about: In the end no bagel remains
    hint: The last cell has one too.
    cases: {path: ["", EE, ENNE], ticks: [1, 3, 5]}
    picture: getPicture
    steps: [*trail, *follower, *add, {call: tick, args: [{case: ticks}]}, expect: {getBagels: ""}]

  - name: testL4Paint
    about: In the end exactly the cells that the follower left are painted
    hint: Lift the brush while you look for the next bagel.
    cases:
      path: ["", EE, ENNE]
      ticks: [1, 3, 5]
      painted: ["", "(1,1) (2,1)", "(1,1) (2,1) (2,2) (2,3)"]
    picture: getPicture
    steps:
      - *trail
      - *follower
      - *add
      - {call: tick, args: [{case: ticks}]}
      - expect: {getPainted: {case: painted}}

  - name: testL4RandomRoute
    about: The follower follows any trail, one bagel a tick
    cases: &seeds {seed: [41, 42, 43, 44, 45, 46, 47, 48, 49, 50]}
    picture: getPicture
    steps:
      - &random {call: randomTrail, on: BuggleWorld, args: [{case: seed}], as: world}
      - *follower
      - *add
      - &all {call: tick, args: [45]}
      - expect: {getRoute: {from: reference}}

  - name: testL4RandomBagels
    about: No bagel remains on any trail, and later ticks drop none
    cases: *seeds
    picture: getPicture
    steps: [*random, *follower, *add, *all, expect: {getBagels: ""}]

  - name: testL4RandomPaint
    about: On any trail the follower paints only the cells that it left, later ticks included
    cases: *seeds
    picture: getPicture
    steps: [*random, *follower, *add, *all, expect: {getPainted: {from: reference}}]
