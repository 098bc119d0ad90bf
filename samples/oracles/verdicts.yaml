format: 1
samples:
  - path: one-omen-class
    about: Correct. Loops and strings, one omen class for all, and the last line that matches
  - path: streams
    about: Correct. Streams and anonymous omens, in a project folder with a changed P1Main
  - path: constant-draws
    about: LuckTester always answers 676
    loses: [testB1Varies]
  - path: constant-count
    about: LuckyOccurrenceCounter always answers 1,479
    loses: [testB2Varies]
  - path: draws-25-letters
    about: LuckTester never draws a Z
    loses: [testB1Alphabet, testB1Mean]
  - path: counts-25-letters
    about: LuckyOccurrenceCounter never draws a Z
    loses: [testB2Alphabet, testB2Mean]
  - path: hundred-thousand-draws
    about: LuckyOccurrenceCounter draws 100,000 pairs
    loses: [testB2Mean]
  - path: case-sensitive-search
    about: TextSearcher tells upper from lower case
    loses: [testB3Case]
  - path: best-starts-at-zero
    about: bestOmen looks only for a favour of 0 or more, and there is a file too many
    loses: [testB4AnyFavour, testB4Files]
  - path: aborts-on-empty
    about: TextSearcher throws on the empty request
    loses: [testB3Empty, testB3Describes, testB4NoRequest]
