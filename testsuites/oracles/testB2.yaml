format: 1
level: B2
title: LuckyOccurrenceCounter
points: 17
checks:
  - name: testB2Accepts
    about: LuckyOccurrenceCounter accepts two uppercase letters, and has a name
    cases: {request: [UW, MM]}
    steps:
      - {new: LuckyOccurrenceCounter, as: oracle}
      - expect: {getName: {pattern: '.*\S.*'}}
      - &consult {call: consult, args: [{case: request}], as: omen}
      - {on: omen, expect: {isValid: true}}

  - name: testB2Describes
    about: An omen of LuckyOccurrenceCounter has a summary in one line and details, valid or not
    cases: {request: [UW, "no pair"]}
    steps:
      - {new: LuckyOccurrenceCounter, as: oracle}
      - *consult
      - {on: omen, expect: {summary: {pattern: '[^\n]*\S[^\n]*\s*'}, details: {pattern: '.*\S.*'}}}

  - name: testB2Length
    about: LuckyOccurrenceCounter finds a request of any other length not valid
    hint: Look at the length before you look at the letters.
    cases: {request: ["", U, UWM, "UW "]}
    steps: &refused
      - {new: LuckyOccurrenceCounter, as: oracle}
      - *consult
      - {on: omen, expect: {isValid: false, getNumber: 0}}

  - name: testB2Letters
    about: LuckyOccurrenceCounter finds a request with anything but A to Z not valid
    hint: Only the letters A to Z can ever be drawn.
    cases: {request: [uw, Uw, uW, "42", "U ", "@A", "Z[", ÄÖ]}
    steps: *refused

  - name: testB2Long
    about: LuckyOccurrenceCounter finds a very long request not valid
    steps:
      - {new: LuckyOccurrenceCounter, as: oracle}
      - {call: repeat, on: Props, args: [UW, 20000], as: request}
      - {call: consult, args: [{ref: request}], as: omen}
      - {on: omen, expect: {isValid: false}}

  - name: testB2Settled
    about: An omen of LuckyOccurrenceCounter stays as it is when it is read, or the oracle is asked again
    hint: Draw in consult, and keep the result in a field of the omen that is not static.
    steps:
      - {new: LuckyOccurrenceCounter, as: oracle}
      - {call: consult, args: [UW], as: omen}
      - {call: consult, args: [UW], keeps: [omen.getNumber, omen.getFavour]}
      - {call: consult, args: [UW], keeps: [omen.getNumber]}

  - name: testB2Alphabet
    about: LuckyOccurrenceCounter can draw both ends of the alphabet, and a letter twice
    hint: nextInt(n) never returns n.
    cases: {request: [AZ, ZA, MM]}
    steps:
      - {new: LuckyOccurrenceCounter, as: oracle}
      - *consult
      - {on: omen, expect: {getNumber: {at_least: 1}}}

  # The count is binomial, with mean 1,479.3 and standard deviation 38.4.
  - name: testB2Mean
    about: About 1,479 of 1,000,000 pairs match
    hint: Each consultation counts from 0, and draws a million pairs of letters, each one of 26.
    points: 4
    statistics:
      setup: &oracle [{new: LuckyOccurrenceCounter, as: oracle}]
      repeat: 12
      steps: &draw
        - &ask {call: consult, args: [UW], as: omen}
        - &count {call: getNumber, on: omen, as: matches}
      expect: [{of: matches, mean: {near: 1479.3, within: 62}}]

  - name: testB2Varies
    about: The count varies from one consultation to the next
    hint: A generator that is made anew with the same seed draws the same letters again.
    points: 2
    statistics:
      setup: *oracle
      repeat: 5
      steps: *draw
      expect: [{of: matches, distinct: {at_least: 2}}]

  - name: testB2Favour
    about: More matches are more favourable
    points: 2.25
    statistics:
      setup: *oracle
      repeat: 5
      steps: [*ask, *count, {call: getFavour, on: omen, as: favour}]
      expect: [{of: favour, rises_with: matches}]
