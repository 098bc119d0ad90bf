format: 1
level: L1
title: Behaviour
checks:
  - {name: hasJar, about: Jar has its constructor and add, points: 1, api: [Jar.new, Jar.add]}
  - name: sums
    about: add remembers earlier beans
    hint: Add to what is there.
    points: 2
    needs: [hasJar]
    new: empty
    picture: getPicture
    steps:
      - fill: fof
      - expect: {getBeans: {from: reference}}
  - name: label
    about: The label counts the beans
    points: 1
    needs: [sums]
    new: empty
    steps:
      - {call: add, args: [3]}
      - {call: getLabel, returns: {from: reference}}
      - {call: show, prints: {from: reference}}
      - {call: add, args: [-1], returns: {from: reference}}
  - name: typedMaps
    about: Maps go in and come out
    points: 1
    steps:
      - {call: doubled, args: [{lima: 2}], returns: {from: reference}}
      - {call: shouted, args: [{1: lima, 20: mung}], returns: {from: reference}}
      - {call: shouted, args: [{3: soy}], returns: {equals: {3: SOY}}}
  - {name: adding, about: Beans add up, points: 2, explore: adding, watch: [getBeans, isEmpty, add, show]}
  - {name: pouring, about: pour moves every bean, points: 2, explore: pouring, watch: getBeans}
  - {name: names, about: doubled doubles each count, points: 1, explore: names, watch: doubled}
  - {name: numbers, about: shouted keeps each shelf, points: 1, explore: numbers, watch: shouted}
  - name: size
    about: Ten beans or more are large
    points: 2
    run: size.sh
    args: [$beans]
    variables: {beans: 1}
    cases:
      - {prints: {from: reference}, exits: {from: reference}}
    generate: {vary: {beans: {from: 0, to: 30}}, boundaries: [beans], random: 1}
  - name: many
    about: A jar holds many beans
    hidden: true
    points: 1
    new: empty
    steps:
      - fill: ffff
      - expect: {getBeans: 20}
