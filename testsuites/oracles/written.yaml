format: 1
level: written
title: Written work and clarity
points: 13
checks:
  - name: interfacesOfLibraryClasses
    about: The interfaces of Color, ArrayList and Integer are listed with their packages
    points: 4
    rubric: Each list agrees with the Java documentation, and gives the package of each interface.
  - name: staticAndFinal
    about: The answer says where static and final can be added to P1Main
    points: 4
    rubric: Every such place is named, and none where the word would break or change the program.
  - name: clarity
    about: The code is clear
    points: 5
    rubric: Names say what they stand for, and what the oracles share is written once.
