# What each sample must get. Most are in Perl, which starts in a fraction of Python's time.
format: 1
samples:
  - path: correct-python
    about: A table of defences, silence for a non-carnivore, and other readings of what is left open
  - path: correct-perl
    about: Perl with no modules, and false for a non-carnivore

  - path: swapped-roles
    about: Takes the first species for the attacker
    loses: [L1, L2]
  - path: own-warning-call
    about: Counts the defender's own warning call
    loses: [warningCall]
  - path: hard-shell-off-by-one
    about: Needs a body 5 larger, with a pack or without
    loses: [hardShell, packHunting]
  - path: no-pack-hunting
    about: Ignores pack-hunting
    loses: [packHunting]
  - path: herding-needs-more
    about: Lets an equal population through
    loses: [herding]
  - path: symbiosis-looks-left
    about: Compares with the wrong neighbour
    loses: [symbiosis]
  - path: first-line-only
    about: Reads one line of the input
    loses: [anyLayout]
  - path: misnamed-design
    about: Player_Interface.txt in place of player-interface.txt
    loses: [interfaceText]
    at_least: 68
  - path: no-program
    about: Everything but xattack
    loses: [programFile, L1, L2]
