format: 1
name: jar
title: A jar of beans
suites: [checks/01-testL1.yaml, checks/02-testL2.yaml]
languages:
  python:
    files: [jar.py]
classes:
  Jar:
    constructor: {}
    methods:
      add:
        params: {beans: int}
      pour:
        params: {other: Jar}
      show: {}
      getBeans: {returns: int}
      isEmpty: {returns: bool}
      getLabel:
        returns: text
        compare: {text: trimmed}
      getPicture: {returns: text}
functions:
  doubled:
    params: {stock: 'map[text, int]'}
    returns: map[text, int]
  shouted:
    params: {shelves: 'map[int, text]'}
    returns: map[int, text]
instances:
  empty: {new: Jar}
shorthands:
  fill:
    call: add
    letters:
      o: [1]
      f: [5]
explorations:
  adding:
    of: Jar
    calls: [add, show]
    ranges:
      beans: [-2, 9]
    depth: 4
    budget: 40
    effort: 150
  pouring:
    of: Jar
    calls: [add, pour]
    ranges:
      beans: [1, 9]
    depth: 4
    budget: 60
    effort: 200
  names:
    calls: [doubled]
    budget: 10
    effort: 40
  numbers:
    calls: [shouted]
    budget: 10
    effort: 40
