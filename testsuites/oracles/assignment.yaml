format: 1
name: oracles
title: Oracles
description: README.md

languages:
  java:
    files: [LuckTester.java, LuckyOccurrenceCounter.java, TextSearcher.java, Utilities.java]
    package: project1
    release: 11
    given:
      - given/P1Main.java
      - given/IOracle.java
      - given/IOmen.java
      - given/TextSearcherUtils.java
      - given/Props.java
      - given/sacred.txt

references: [../../reference/oracles]
starters: [starter]
samples: ../../samples/oracles/verdicts.yaml

suites: [testA.yaml, testB1.yaml, testB2.yaml, testB3.yaml, testB4.yaml, written.yaml]
parts:
  A: [testA.yaml]
  B: [testB1.yaml, testB2.yaml, testB3.yaml, testB4.yaml, written.yaml]

# Room for a solution that builds two million strings a call, with a slow generator.
limits:
  call_seconds: 5
  check_seconds: 60
  hangs_per_level: 2

classes:
  P1Main:
    given: true
    methods:
      main: {static: true, params: {args: "list[text]"}}
  Props:
    given: true
    methods:
      omen: {static: true, params: {name: text, favour: float}, returns: IOmen}
      repeat: {static: true, params: {text: text, times: int}, returns: text}
  IOracle:
    given: true
    methods:
      getName: {returns: text}
      consult: {params: {request: text}, returns: IOmen}
  IOmen:
    given: true
    methods:
      isValid: {returns: bool}
      getNumber: {returns: int}
      getFavour: {returns: float}
      summary: {returns: text}
      details: {returns: text}
  LuckTester: &oracle
    public: false
    extends: [IOracle]
    constructor: {}
  LuckyOccurrenceCounter: *oracle
  TextSearcher: *oracle
  Utilities:
    methods:
      isLetterPair: {static: true, params: {request: text}, returns: bool}
      bestOmen: {static: true, params: {omens: "list[IOmen]"}, returns: IOmen}
