format: 1
name: buggles
title: Buggles
description: README.md

languages:
  java:
    files: [HurdleWorld.java, Follower.java]
    release: 11
    given: [given/Buggle.java, given/TickBuggle.java, given/BuggleWorld.java]

references: [../../reference/buggles]
starters: [starter]
samples: ../../samples/buggles/verdicts.yaml

suites: [testL0.yaml, testL1.yaml, testL2.yaml, testL3.yaml, testL4.yaml]

classes:
  TickBuggle:
    given: true
  BuggleWorld:
    given: true
    methods:
      course: {static: true, params: {row: text}, returns: BuggleWorld}
      randomCourse: {static: true, params: {seed: int}, returns: BuggleWorld}
      trail: {static: true, params: {side: int, path: text}, returns: BuggleWorld}
      randomTrail: {static: true, params: {seed: int}, returns: BuggleWorld}
      add: {params: {buggle: TickBuggle}}
      addAt: {params: {buggle: TickBuggle, column: int}}
      tick: {params: {times: int}}
      getPosition: {returns: text}
      getHeading: {returns: text}
      isBrushDown: {returns: bool}
      getRoute: {returns: text}
      getPainted: {returns: text}
      getBagels: {returns: text}
      getPicture: {returns: text}
  Hurdler:
    public: false
    extends: [TickBuggle]
    constructor: {}
    methods:
      atFinishLine: {returns: bool, public: false}
      jumpHurdle: {public: false}
  TiredHurdler:
    public: false
    extends: [Hurdler]
    constructor: {hurdles: int}
  Follower:
    public: false
    extends: [TickBuggle]
    constructor: {}
