format: 1
level: L3
title: Design
points: 30
checks:
  - name: representation
    about: attack/ represents species clearly, and has a method for the question
    points: 6
    rubric: The data definitions say what each field means, and the method reads like the rules.
  - name: usesTheMethod
    about: xattack gets its answer from the method in attack/
    points: 4
    rubric: xattack only reads, calls the method and prints. It holds no second copy of the rules.
  - name: interfaceCreation
    about: The interface says how a player is created
    points: 4
    rubric: Who creates a player, when, and with what.
  - name: interfaceContracts
    about: Each method has a signature and a contract
    points: 6
    rubric: Parameters and results have types, and each method says what it requires and promises.
  - name: interfaceOrder
    about: The interface gives the order of calls
    points: 5
    rubric: From creation to the end of the game, in words or in a picture.
  - name: interfaceAccess
    about: The interface says who may read or change what
    points: 5
    rubric: What a player may see of the game and of other players, and who changes the state.
