# What each sample must get. `grader validate tennis` holds the suite to it.
format: 1
samples:
  # Correct, each in its own way
  - path: correct-pairs/tennis.py
    about: Counts in pairs, scores two characters wide, an en dash beside AD
  - path: correct-pairs/Tennis.java
    about: Counts in pairs, scores two characters wide, an en dash beside AD
  - path: correct-int-scores/tennis.py
    about: Int scores, its own scoreboard spacing, and the last set's games left standing
  - path: correct-int-scores/Tennis.java
    about: Int scores, its own scoreboard spacing, and the last set's games left standing
  - path: correct-history/tennis.py
    about: Derives everything from who won what, ignores winGame during a game, and takes only a and b

  # Finished up to a level
  - path: up-to-L1/tennis.py
    about: Sets only
    loses: [L2, L3, L4]
  - path: up-to-L1/Tennis.java
    about: Sets only
    loses: [L2, L3, L4]
  - path: up-to-L2/tennis.py
    about: Sets and games
    loses: [L3, L4]
  - path: up-to-L2/Tennis.java
    about: Sets and games
    loses: [L3, L4]
  - path: up-to-L3/tennis.py
    about: Everything but tiebreaks
    loses: [L4]
  - path: up-to-L3/Tennis.java
    about: Everything but tiebreaks
    loses: [L4]

  # Faults seen in real submissions, each put into correct-pairs
  - path: zero-all-after-games/tennis.py
    about: Calls 0-All after every set and game, while the counts are right
    loses: [L1, L2, L3, L4]
  - path: zero-all-after-games/Tennis.java
    about: Calls 0-All after every set and game, while the counts are right
    loses: [L1, L2, L3, L4]
  - path: match-never-locks/tennis.py
    about: Play goes on after the match is won
    loses: [L1, L2, L3, L4]
    at_least: 74
  - path: match-never-locks/Tennis.java
    about: Play goes on after the match is won
    loses: [L1, L2, L3, L4]
    at_least: 74
  - path: stale-call-out/tennis.py
    about: winGame leaves the call-out as it was
    loses: [L2, L4]
  - path: stale-call-out/Tennis.java
    about: winGame leaves the call-out as it was
    loses: [L2, L4]
  - path: only-points-end-a-set/tennis.py
    about: Only winPoint looks for the end of a set
    loses: [L2, L3, L4]
  - path: only-points-end-a-set/Tennis.java
    about: Only winPoint looks for the end of a set
    loses: [L2, L3, L4]
  - path: forty-all/tennis.py
    about: The first deuce is Forty-All when A wins the point
    loses: [L3, L4]
  - path: forty-all/Tennis.java
    about: The first deuce is Forty-All when A wins the point
    loses: [L3, L4]
  - path: tiebreak-called-in-words/tennis.py
    about: The first points of a tiebreak are called Love-Fifteen and so on
    loses: [L4]
  - path: tiebreak-called-in-words/Tennis.java
    about: The first points of a tiebreak are called Love-Fifteen and so on
    loses: [L4]
  - path: every-slam-tiebreak-to-ten/tennis.py
    about: Every tiebreak of a Grand Slam goes to ten
    loses: [L4]
  - path: every-slam-tiebreak-to-ten/Tennis.java
    about: Every tiebreak of a Grand Slam goes to ten
    loses: [L4]
  - path: wrong-package/Tennis.java
    about: Declares another package
    loses: [testL0FFF2]
  - path: prints/tennis.py
    about: Prints to the console as it goes
    loses: [style]
  - path: prints/Tennis.java
    about: Prints to the console as it goes
    loses: [style]
  - path: call-out-wording/tennis.py
    about: Writes the last call-out without its capitals
    loses: [L1, L2, L3, L4]
  - path: call-out-wording/Tennis.java
    about: Leaves the colon out of the call-out for a game
    loses: [L2, L3, L4]
  - path: several-faults/tennis.py
    about: Calls A's score first, says Forty-All, plays long tiebreaks too soon, and prints
    loses: [L3, L4, style]

  # Right in every answer, and careless of the style rules
  - path: untidy/tennis.py
    about: Breaks every style rule but those on libraries and printing
    loses:
      [noLoops, oneClass, privateFields, accessorsAssignNothing, docComments, indentation, commentPlacement]
    at_least: 79.34
    at_most: 79.34
  - path: untidy/Tennis.java
    about: Breaks every style rule but those on libraries and printing
    loses:
      [noLoops, oneClass, privateFields, accessorsAssignNothing, docComments, indentation, commentPlacement]
    at_least: 79.34
    at_most: 79.34
