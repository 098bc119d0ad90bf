format: 1
level: B1
title: LuckTester
points: 20
checks:
  - name: testB1Accepts
    about: LuckTester accepts two uppercase letters, and has a name
    cases: {request: [UW, MM]}
    steps:
      - {new: LuckTester, as: oracle}
      - expect: {getName: {pattern: '.*\S.*'}}
      - &consult {call: consult, args: [{case: request}], as: omen}
      - {on: omen, expect: {isValid: true}}

  - name: testB1Describes
    about: An omen of LuckTester has a summary in one line and details, valid or not
    cases: {request: [UW, "no pair"]}
    steps:
      - {new: LuckTester, as: oracle}
      - *consult
      - {on: omen, expect: {summary: {pattern: '[^\n]*\S[^\n]*\s*'}, details: {pattern: '.*\S.*'}}}

  - name: testB1Length
    about: LuckTester finds a request of any other length not valid
    hint: Look at the length before you look at the letters.
    cases: {request: ["", U, UWM, "UW "]}
    steps: &refused
      - {new: LuckTester, as: oracle}
      - *consult
      - {on: omen, expect: {isValid: false, getNumber: 0}}

  - name: testB1Letters
    about: LuckTester finds a request with anything but A to Z not valid
    hint: Only the letters A to Z can ever be drawn.
    cases: {request: [uw, Uw, uW, "42", "U ", "@A", "Z[", ÄÖ]}
    steps: *refused

  - name: testB1Long
    about: LuckTester finds a very long request not valid
    steps:
      - {new: LuckTester, as: oracle}
      - {call: repeat, on: Props, args: [UW, 20000], as: request}
      - {call: consult, args: [{ref: request}], as: omen}
      - {on: omen, expect: {isValid: false}}

  - name: testB1Settled
    about: An omen of LuckTester stays as it is when it is read, or the oracle is asked again
    hint: Draw in consult, and keep the result in a field of the omen that is not static.
    steps:
      - {new: LuckTester, as: oracle}
      - {call: consult, args: [UW], as: omen}
      - {call: consult, args: [UW], keeps: [omen.getNumber, omen.getFavour]}
      - {call: consult, args: [UW], keeps: [omen.getNumber]}

  - name: testB1Alphabet
    about: LuckTester can draw both ends of the alphabet, in both places
    hint: nextInt(n) never returns n.
    cases: {request: [AZ, ZA]}
    steps:
      - {new: LuckTester, as: oracle}
      - *consult
      - {on: omen, expect: {isValid: true}}

  # The draws are geometric, with mean 676 and standard deviation 675.5. docs/chance.md works out
  # how seldom each bound fails a correct solution.
  - name: testB1Mean
    about: LuckTester takes 676 draws on average
    hint: A draw is two new letters, each one of 26.
    points: 4
    statistics:
      setup: &oracle [{new: LuckTester, as: oracle}]
      repeat: 20000
      steps: &draw
        - &ask {call: consult, args: [UW], as: omen}
        - &count {call: getNumber, on: omen, as: draws}
      expect: [{of: draws, mean: {near: 676, within: 26}}]

  - name: testB1Varies
    about: The number of draws varies from one consultation to the next
    hint: A generator that is made anew with the same seed draws the same letters again.
    points: 2
    statistics:
      setup: *oracle
      repeat: 500
      steps: *draw
      expect: [{of: draws, deviation: {at_least: 300}}]

  - name: testB1CountsTheMatch
    about: The draw that matches is counted too
    points: 1
    statistics:
      setup: *oracle
      repeat: 10000
      steps: *draw
      expect: [{of: draws, smallest: {at_least: 1}}]

  - name: testB1Favour
    about: Fewer draws are more favourable
    points: 2.5
    statistics:
      setup: *oracle
      repeat: 20
      steps: [*ask, *count, {call: getFavour, on: omen, as: favour}]
      expect: [{of: favour, falls_with: draws}]
