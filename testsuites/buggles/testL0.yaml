format: 1
level: L0
title: Structure
points: 10
checks:
  - {name: testL0Compiles, about: The code compiles, api: builds}
  - name: testL0Clean
    about: Every file compiles as it is, in the default package
    api: clean
  - name: testL0Hurdler
    about: Hurdler extends TickBuggle, with atFinishLine and jumpHurdle
    api: [Hurdler, Hurdler.new, Hurdler.atFinishLine, Hurdler.jumpHurdle]
  - name: testL0TiredHurdler
    about: TiredHurdler extends Hurdler and is constructed with a number
    api: [TiredHurdler, TiredHurdler.new]
  - name: testL0Follower
    about: Follower extends TickBuggle
    api: [Follower, Follower.new]
