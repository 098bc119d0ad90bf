format: 1
level: L1
title: Input and output
points: 14
# Variables that start with `a` are the attacker's.
checks:
  - name: plainAttack
    about: A larger carnivore can attack a species that has no traits
    hint: The defender comes first in the input, and the answer is JSON's true, in lower case.
    points: 4
    run: xattack
    output: json
    stdin: &situation
      - [[food, $food], [body, $body], [population, $population], [traits, $traits]]
      - [[food, $aFood], [body, $aBody], [population, $aPopulation], [traits, $aTraits]]
      - $left
      - $right
    variables: &usual
      {food: 1, body: 2, population: 3, traits: [], left: false, right: false,
       aFood: 0, aBody: 6, aPopulation: 4, aTraits: [carnivore]}
    cases:
      - prints: true
      - with:
          left: [[food, 0], [body, 1], [population, 1], [traits, []]]
          right: [[food, 2], [body, 2], [population, 2], [traits, []]]
        prints: true

  - name: anyLayout
    about: The input is one JSON value, however it is spread over lines
    hint: Read all of standard input before you parse it.
    points: 3
    run: xattack
    output: json
    cases:
      - stdin: |
          [
            [["food", 1], ["body", 2], ["population", 3], ["traits", []]],

            [ [ "food" , 0 ],
              [ "body" , 6 ],
              [ "population" , 4 ],
              [ "traits" , [
                "carnivore"
              ] ] ],
            false, false
          ]
        prints: true
      - stdin: '[[["food",1],["body",2],["population",3],["traits",[]]],[["food",0],["body",6],["population",4],["traits",["carnivore"]]],false,false]'
        prints: true

  - name: sizeIsNoDefence
    about: Without a defence, body, population and food do not matter
    hint: A small carnivore can attack a large species.
    points: 3
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {body: 7, aBody: 0}, prints: true}
      - {with: {food: 0, body: 0, population: 1, aBody: 0, aPopulation: 1}, prints: true}
      - {with: {food: 7, population: 7, aFood: 2, aPopulation: 2}, prints: true}
      - {with: {right: [[food, 0], [body, 7], [population, 7], [traits, []]]}, prints: true}

  - name: otherTraits
    about: The other traits are accepted, and defend nobody
    points: 3
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {traits: [horns, long-neck, fat-tissue]}, prints: true}
      - {with: {traits: [cooperation, fertile, foraging]}, prints: true}
      - {with: {traits: [scavenger, ambush, pack-hunting]}, prints: true}
      - {with: {aTraits: [scavenger, fat-tissue, carnivore]}, prints: true}

  - name: noCarnivore
    about: Only a carnivore can attack. Any other attacker gets false, or no answer
    points: 1
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {aTraits: [ambush]}, prints: false, may_be_silent: true}
      - {with: {aTraits: [ambush, carnivore]}, prints: true}
