format: 1
samples:
  - path: one-file
    about: Correct. All classes in one file, none public, and the brush is up for a jump
  - path: file-per-class
    about: Correct. A public class a file, with the three helper methods
  - path: paints-while-looking
    about: atFinishLine keeps the brush down while it looks
    loses: [testL1PaintsNothing]
  - path: brush-left-up
    about: atFinishLine never lowers the brush again
    loses: [testL1KeepsBrush]
  - path: one-jump-too-many
    about: The tired hurdler jumps once more than its limit
    loses: [testL3Zero, testL3Stops, testL3OwnCount, testL3Random]
  - path: shared-count
    about: Tired hurdlers count their jumps in a static field
    loses: [testL3OwnCount]
  - path: last-bagel-left
    about: The follower picks up a bagel only when it moves on
    loses: [testL4Bagels, testL4RandomBagels]
  - path: follower-paints
    about: The follower looks for bagels with its brush down
    loses: [testL4Paint, testL4RandomPaint]
  - path: no-follower
    about: Only the hurdlers are handed in
    loses: [testL0Follower, L4]
  - path: follower-does-not-compile
    about: A semicolon is missing in Follower.java
    loses: [testL0Clean, testL0Follower, L4]
