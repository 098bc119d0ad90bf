# What each sample must get.
format: 1
samples:
  - path: correct-csv-module
    about: Its own prompts and capitals, and CRLF in left.csv
  - path: correct-no-prompts
    about: Reads without asking

  - path: discount-above-ten
    about: Gives no discount at exactly 10.00
    loses: [discount]
  - path: keeps-the-last-one
    about: Refuses to sell exactly what is left
    loses: [tooMany]
  - path: unknown-item-crashes
    about: Follows a null pointer for an item that is not in the stock
    loses: [unknownItem]
  - path: drops-sold-out
    about: Leaves an item with a count of 0 out of left.csv
    loses: [soldOut]
  - path: file-never-closed
    about: Never closes left.csv, which stays empty
    loses: [L2]
  - path: missing-semicolon
    about: Does not compile
    loses: [L1, L2]
    at_most: 0
