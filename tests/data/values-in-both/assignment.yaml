format: 1
name: values
suites: [suite.yaml]
languages:
  python: {files: [values.py]}
  java: {files: [Values.java], release: 17}
functions:
  divide: {params: {a: int, b: int}, returns: "tuple[int, int]"}
  label: {params: {pair: "tuple[text, int]"}, returns: "tuple[int, text]"}
  common: {params: {a: "set[int]", b: "set[int]"}, returns: "set[int]"}
  after: {params: {letter: char}, returns: char}
  flip: {params: {side: "enum Side[HEADS, TAILS]"}, returns: "enum Side[HEADS, TAILS]"}
  mirror: {params: {points: "list[record Point[x: int, y: int]]"}, returns: "list[record Point[x: int, y: int]]"}
  half: {params: {number: "int | null"}, returns: "int | null"}
  greet: {params: {name: text, word: text}, returns: text, defaults: {word: Hi}, keywords: [word]}
  clear: {params: {numbers: "list[int]"}, changes: [numbers]}
  least: {params: {numbers: "list[int]"}, returns: int, keeps: [numbers]}
  upto: {params: {last: int}, returns: "iterator[int]", lazy: true}
  total: {params: {numbers: "iterator[int]"}, returns: int}
  apply: {params: {numbers: "list[int]", f: "function[double, negate]"}, returns: "list[int]"}
  count: {params: {numbers: "list[int]", test: "function[is_even]"}, returns: int}
  best: {params: {words: "list[text]", order: "function[ascending, descending]"}, returns: text}
classes:
  Coin:
    constructor: {cents: int}
    methods:
      equals: {params: {other: Coin}, returns: bool, hashed: true}
      compareTo: {params: {other: Coin}, returns: int, compare: {sign: true}}
  Bag:
    constructor: {}
    methods:
      add: {params: {item: char}}
      largest: {returns: char}
      iterator: {returns: "iterator[char]"}
