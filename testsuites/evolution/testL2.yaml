format: 1
level: L2
title: Defences
points: 46
# Variables that start with `a` are the attacker's, and with `n` a neighbour's.
#
# A check fails only for its own defence. Where a case has others, the attacker overcomes
# them and the answer is false, which a missing defence cannot change. The attacker is the
# larger wherever the rule allows. No case puts herding with horns or against pack-hunting,
# which the rules leave open.
checks:
  - name: warningCall
    about: A neighbour's warning call defends, on either side
    hint: Look at both neighbours, and not at the defender.
    points: 6
    run: xattack
    output: json
    stdin: &situation
      - [[food, $food], [body, $body], [population, $population], [traits, $traits]]
      - [[food, $aFood], [body, $aBody], [population, $aPopulation], [traits, $aTraits]]
      - $left
      - $right
    variables: &usual
      {food: 1, body: 2, population: 3, traits: [], left: false, right: false,
       aFood: 0, aBody: 7, aPopulation: 4, aTraits: [carnivore],
       nBody: 1, nTraits: [],
       neighbour: [[food, 1], [body, $nBody], [population, 2], [traits, $nTraits]],
       caller: [[food, 0], [body, 1], [population, 1], [traits, [foraging, warning-call]]]}
    cases:
      - {with: {left: $caller}, prints: false}
      - {with: {right: $caller}, prints: false}
      - {with: {left: $neighbour, right: $caller}, prints: false}
      - {with: {left: $caller, right: $neighbour, traits: [ambush]}, prints: false}
      - {with: {left: $caller, right: $caller}, prints: false}
      - {with: {traits: [warning-call], aTraits: [carnivore, warning-call]}, prints: true}
      - with: {left: $caller, traits: [burrowing, climbing, symbiosis], aTraits: [carnivore, climbing]}
        prints: false
      - {with: {right: $caller, traits: [hard-shell, herding]}, prints: false}

  - name: ambush
    about: An attacker with ambush gets past warning calls
    points: 4
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {left: $caller, aTraits: [carnivore, ambush]}, prints: true}
      - {with: {right: $caller, aTraits: [ambush, carnivore]}, prints: true}
      - {with: {left: $caller, right: $caller, aTraits: [carnivore, ambush]}, prints: true}

  - name: burrowing
    about: Burrowing defends a species whose food equals its population
    points: 6
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {traits: [burrowing], food: 0, body: 0, population: 1}, prints: true}
      - with: {aTraits: [carnivore, burrowing], aFood: 4, food: 3, left: $neighbour, nTraits: [burrowing]}
        prints: true
      - with: {traits: [climbing, hard-shell, burrowing], food: 3, left: $caller,
               aTraits: [carnivore, climbing, ambush]}
        prints: false
      - with: {traits: [herding, symbiosis, burrowing], food: 3, aTraits: [carnivore, burrowing]}
        prints: false
    generate:
      with: {traits: [burrowing]}
      vary: {food: {from: 0, to: 7}, population: {from: 1, to: 7}, body: {from: 0, to: 6}}
      where: [food <= population]
      boundaries: [food, food]

  - name: climbing
    about: Climbing defends against an attacker that does not climb
    points: 6
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {traits: [climbing]}, prints: false}
      - {with: {traits: [climbing], aTraits: [carnivore, climbing]}, prints: true}
      - {with: {aTraits: [climbing, carnivore]}, prints: true}
      - {with: {left: $neighbour, right: $neighbour, nTraits: [climbing]}, prints: true}
      - with: {traits: [burrowing, hard-shell, climbing], left: $caller, aTraits: [carnivore, ambush]}
        prints: false
      - {with: {traits: [herding, symbiosis, climbing]}, prints: false}

  - name: hardShell
    about: A hard shell defends unless the attacker's body is at least 4 larger
    hint: Exactly 4 larger is enough.
    points: 7
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {traits: [hard-shell], body: 0}, prints: true}
      - {with: {traits: [hard-shell], body: 7, aBody: 1}, prints: false}
      - {with: {aBody: 3, aTraits: [carnivore, hard-shell]}, prints: true}
      - with: {traits: [burrowing, climbing, hard-shell], body: 4, left: $caller,
               aTraits: [carnivore, climbing, ambush]}
        prints: false
      - {with: {traits: [herding, symbiosis, hard-shell], body: 5}, prints: false}
    generate:
      with: {traits: [hard-shell]}
      vary: {body: {from: 0, to: 3}, aBody: {from: 0, to: 7}, aPopulation: {from: 1, to: 7}}
      boundaries: [aBody, aBody]

  - name: packHunting
    about: Against a hard shell, pack-hunting adds the attacker's population to its body
    hint: The sum may be more than 7.
    points: 5
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - with: {traits: [hard-shell], body: 6, aPopulation: 5, aTraits: [carnivore, pack-hunting]}
        prints: true
      - {with: {traits: [hard-shell, pack-hunting], body: 0, population: 7}, prints: true}
    generate:
      with: {traits: [hard-shell], aTraits: [pack-hunting, carnivore]}
      vary: {body: {from: 1, to: 5}, aBody: {from: 2, to: 6}, aPopulation: {from: 1, to: 7}}
      where: [body < aBody]
      boundaries: [aPopulation, aPopulation]

  - name: herding
    about: Herding defends unless the attacker's population is larger
    hint: Equal populations are enough for the defender.
    points: 6
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {traits: [herding], population: 1, aPopulation: 7}, prints: true}
      - {with: {aPopulation: 2, aTraits: [carnivore, herding]}, prints: true}
      - with: {traits: [burrowing, climbing, herding], population: 7, left: $caller,
               aTraits: [carnivore, climbing, ambush]}
        prints: false
      - {with: {traits: [hard-shell, symbiosis, herding], population: 6}, prints: false}
    generate:
      with: {traits: [herding]}
      vary: {population: {from: 1, to: 6}, aPopulation: {from: 1, to: 7}}
      boundaries: [aPopulation, aPopulation]

  - name: symbiosis
    about: Symbiosis defends when the right neighbour's body is larger than the defender's
    hint: The left neighbour does not count, and there may be no right one.
    points: 6
    run: xattack
    output: json
    stdin: *situation
    variables: *usual
    cases:
      - {with: {traits: [symbiosis], left: $neighbour, nBody: 7}, prints: true}
      - {with: {traits: [symbiosis], right: $neighbour, body: 5}, prints: true}
      - with: {right: $neighbour, nBody: 6, nTraits: [symbiosis], aTraits: [carnivore, symbiosis]}
        prints: true
      - with: {traits: [burrowing, climbing, symbiosis], left: $caller, right: $neighbour, nBody: 7,
               aTraits: [carnivore, climbing, ambush]}
        prints: false
      - {with: {traits: [hard-shell, herding, symbiosis], right: $neighbour, nBody: 5}, prints: false}
    generate:
      with: {traits: [symbiosis], right: $neighbour}
      vary: {body: {from: 0, to: 6}, nBody: {from: 0, to: 7}}
      boundaries: [nBody, nBody]
