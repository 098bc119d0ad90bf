format: 1
level: B3
title: TextSearcher
points: 14
checks:
  - name: testB3Finds
    about: TextSearcher gives the number of the line that holds the request, counted from 1
    hint: An empty line counts too.
    cases:
      request: [beginning, shopper, receipt, "one bad wheel", "3"]
      line: [1, 5, 10, 2, 7]
    steps: &found
      - &oracle {new: TextSearcher, as: oracle}
      - &consult {call: consult, args: [{case: request}], as: omen}
      - {on: omen, expect: {isValid: true, getNumber: {case: line}}}

  - name: testB3Quotes
    about: The details quote the line as it is written
    steps:
      - *oracle
      - {call: consult, args: [shopper], as: omen}
      - {on: omen, expect: {details: {pattern: '.*Blessed is the shopper who brings a bag\..*'}}}

  - name: testB3Case
    about: Case matters neither in the request nor in the text
    cases: {request: [SHOPPER, blessed, "lUCK IS"], line: [5, 5, 6]}
    steps: *found

  - name: testB3Anywhere
    about: The request may be any part of a line, and is never a pattern
    cases: {request: [hoar, "(ask", "coupons*", "b.g", "[a-z]"], line: [8, 6, 8, 0, 0]}
    steps: *found

  - name: testB3Absent
    about: A request that no line holds is valid, and its number is 0
    cases: {request: [UW, "42", "bare. Then", "bare.Then"], line: [0, 0, 0, 0]}
    steps: *found

  - name: testB3Empty
    about: Only the empty request is not valid
    cases: {request: ["", " "], valid: [false, true]}
    steps: [*oracle, *consult, {on: omen, expect: {isValid: {case: valid}}}]

  - name: testB3Long
    about: A very long request is valid, and is in no line
    steps:
      - *oracle
      - {call: repeat, on: Props, args: [queue, 10000], as: request}
      - {call: consult, args: [{ref: request}], as: omen}
      - {on: omen, expect: {isValid: true, getNumber: 0}}

  - name: testB3Same
    about: The same request always gets the same line, one of those that hold it
    steps:
      - *oracle
      - {call: consult, args: [Keeper], as: first}
      - {call: getNumber, on: first, returns: {one_of: [2, 3]}, as: line}
      - {call: consult, args: [receipt]}
      - {call: consult, args: [Keeper], as: second}
      - {on: second, expect: {getNumber: {same_as: line}}}
      - {call: consult, args: [Keeper], as: third}
      - {on: third, expect: {getNumber: {same_as: line}}}

  - name: testB3Favour
    about: The favour is 1 where a line was found, and 0 where none was
    cases: {request: [shopper, UW], favour: [1, 0]}
    steps: [*oracle, *consult, {on: omen, expect: {getFavour: {case: favour}}}]

  - name: testB3Describes
    about: TextSearcher has a name, and each omen a summary in one line and details
    cases: {request: [shopper, UW, ""]}
    steps:
      - *oracle
      - expect: {getName: {pattern: '.*\S.*'}}
      - *consult
      - {on: omen, expect: {summary: {pattern: '[^\n]*\S[^\n]*\s*'}, details: {pattern: '.*\S.*'}}}
