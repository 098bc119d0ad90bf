format: 1
level: L1
points: 20
checks:
  - {name: declared, about: The API is as asked, api: clean}
  - name: tuple
    about: The value gets there and back
    steps:
      - {call: divide, args: [7, 2], returns: [3, 1]}
  - name: pair
    about: The value gets there and back
    steps:
      - {call: label, args: [[a, 1]], returns: [1, a]}
  - name: set
    about: The value gets there and back
    steps:
      - {call: common, args: [[10, 2, 3], [2, 10]], returns: [10, 2]}
  - name: char
    about: The value gets there and back
    steps:
      - {call: after, args: [a], returns: b}
  - name: enum
    about: The value gets there and back
    steps:
      - {call: flip, args: [HEADS], returns: TAILS}
  - name: record
    about: The value gets there and back
    steps:
      - {call: mirror, args: [[[1, 2]]], returns: [[2, 1]]}
  - name: optional
    about: The value gets there and back
    steps:
      - {call: half, args: [4], returns: 2}
      - {call: half, args: [null], returns: null}
  - name: default
    about: The value gets there and back
    steps:
      - {call: greet, args: [Al, Ho], returns: Ho Al}
      - {call: greet, args: [Al], returns: Hi Al}
  - name: changes
    about: The value gets there and back
    steps:
      - {call: clear, args: [[1, 2]], returns: [0, 0]}
  - name: keeps
    about: The value gets there and back
    steps:
      - {call: least, args: [[2, 1]], returns: 1}
  - name: lazy
    about: The value gets there and back
    steps:
      - {call: upto, args: [2], returns: [1, 2]}
  - name: iterator
    about: The value gets there and back
    steps:
      - {call: total, args: [[1, 2]], returns: 3}
  - name: function
    about: The value gets there and back
    steps:
      - {call: apply, args: [[1, 2], double], returns: [2, 4]}
  - name: predicate
    about: The value gets there and back
    steps:
      - {call: count, args: [[1, 2, 4], is_even], returns: 2}
  - name: comparator
    about: The value gets there and back
    steps:
      - {call: best, args: [[a, b], descending], returns: b}
  - name: hashed
    about: The value gets there and back
    steps:
      - {new: Coin, args: [5], as: a}
      - {new: Coin, args: [5], as: b}
      - {call: equals, on: a, args: [{ref: b}], returns: true}
  - name: order
    about: The value gets there and back
    steps:
      - {new: Coin, args: [5], as: a}
      - {new: Coin, args: [20], as: b}
      - {call: compareTo, on: a, args: [{ref: b}], returns: -1}
  - name: generic
    about: The value gets there and back
    steps:
      - {new: Bag}
      - {call: add, args: [b]}
      - {call: add, args: [a]}
      - {call: largest, returns: b}
      - {call: iterator, returns: [b, a]}
