format: 1
level: L0
title: Deliverables
points: 10
checks:
  - name: attackFolder
    about: The data representation and the method are in attack/
    points: 3
    files: [{path: attack/}]
  - name: programFile
    about: xattack is at the top of the folder
    points: 2
    files: [{path: xattack}]
  - name: interfaceText
    about: The design is plain text in player-interface.txt
    points: 4
    files: [{path: player-interface.txt, type: text}]
  - name: interfacePictures
    about: Pictures, if any, are PNGs named player-interface1.png, player-interface2.png and so on
    points: 1
    files: [{path: "player-interface[0-9]*.png", type: png, optional: true}]
