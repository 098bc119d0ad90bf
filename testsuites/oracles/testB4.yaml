format: 1
level: B4
title: Utilities and the whole program
points: 11
checks:
  - name: testB4Best
    about: bestOmen picks the omen with the largest favour, wherever it stands
    cases: {a: [9, 1, 2], b: [1, 9, 1], c: [2, 2, 9], best: [a, b, c]}
    steps: &pick
      - &a {call: omen, on: Props, args: [a, {case: a}], as: a}
      - {call: omen, on: Props, args: [b, {case: b}], as: b}
      - {call: omen, on: Props, args: [c, {case: c}], as: c}
      - {call: bestOmen, on: Utilities, args: [[{ref: a}, {ref: b}, {ref: c}]], as: best}
      - {on: best, expect: {summary: {case: best}}}

  - name: testB4AnyFavour
    about: bestOmen works where favours are negative, close together or equal
    hint: Start from the first omen, not from a favour of 0.
    cases:
      a: [-700, 0.25, 0]
      b: [-3, 0.75, 0]
      c: [-50, 0.5, -1]
      best: [b, b, {one_of: [a, b]}]
    steps: *pick

  - name: testB4Few
    about: bestOmen gives the only omen of one, and null for none
    cases: {a: [5]}
    steps:
      - *a
      - {call: bestOmen, on: Utilities, args: [[{ref: a}]], as: best}
      - {on: best, expect: {summary: a}}
      - {call: bestOmen, on: Utilities, args: [[]], returns: null}

  - name: testB4NoRequest
    about: The program runs to a normal end with no argument, or an empty one
    cases: {args: [[], [""]]}
    steps: &run [{call: main, on: P1Main, args: [{case: args}]}]

  - name: testB4AnyRequest
    about: The program runs to a normal end with lowercase letters, digits or several words
    cases: {args: [[uw], ["42"], [the, Keeper]]}
    steps: *run

  - name: testB4Files
    about: The only files added are those of the oracles and their omens
    points: 1
    source: no-extra-files
    allow_subtypes_of: [IOmen, IOracle]
