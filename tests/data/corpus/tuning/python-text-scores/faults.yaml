- name: grand-slam-flag-dropped
  rule: grand-slam
  edits:
    - right: |2-
                self.slam = isGrandSlam
      wrong: |2-
                self.slam = False

- name: digits-in-every-game
  rule: tiebreak-start
  edits:
    - right: |2-
                return self.tiebreaks and self.gamesA == 6 and self.gamesB == 6
      wrong: |2-
                return self.tiebreaks

- name: no-advantage
  rule: advantage
  edits:
    - right: |2-
                        self.scoreA = "40"
                    elif self.scoreA == "40" and self.scoreB == "40":
                        self.scoreA = "AD"
                        self.scoreB = "--"
      wrong: |2-
                        self.scoreA = "40"
    - right: |2-
                        self.scoreB = "40"
                    elif self.scoreB == "40" and self.scoreA == "40":
                        self.scoreB = "AD"
                        self.scoreA = "--"
      wrong: |2-
                        self.scoreB = "40"

- name: b-game-call-names-a
  rule: game-call
  edits:
    - right: |2-
                        self.callOut = "Game: " + self.nameB
      wrong: |2-
                        self.callOut = "Game: " + self.nameA

- name: b-points-not-reset
  rule: new-game
  edits:
    - right: |2-
                    self.scoreA = "0"
                    self.scoreB = "0"
      wrong: |2-
                    self.scoreA = "0"

- name: serve-kept-after-game-on-points
  rule: serve
  edits:
    - right: |2-
                    self.switchServer()
                    if self.gamesA >= 6 and self.gamesA >= self.gamesB + 2:
      wrong: |2-
                    if self.gamesA >= 6 and self.gamesA >= self.gamesB + 2:

- name: b-set-on-points-given-to-a
  rule: set-winner
  edits:
    - right: |2-
                        self.win_set(False)
      wrong: |2-
                        self.win_set(True)

- name: forty-all
  rule: deuce
  edits:
    - right: |2-
                    self.callOut = "Advantage " + self.nameB
                elif self.scoreA == "40" and self.scoreB == "40":
                    self.callOut = "Deuce"
      wrong: |2-
                    self.callOut = "Advantage " + self.nameB

- name: receiver-called-first
  rule: server-called-first
  edits:
    - right: |2-
                elif self.server == "A":
      wrong: |2-
                elif self.server == "B":

- name: tiebreak-serve-changes-on-even-points
  rule: tiebreak-serve
  edits:
    - right: |2-
                if (self.tieA + self.tieB) % 2 != 0:
      wrong: |2-
                if (self.tieA + self.tieB) % 2 == 0:

- name: tiebreak-without-lead-of-two
  rule: tiebreak-win
  edits:
    - right: |2-
                if self.tieA >= need and self.tieA > self.tieB + 1:
                    self.win_game(True)
                elif self.tieB >= need and self.tieB > self.tieA + 1:
      wrong: |2-
                if self.tieA >= need and self.tieA > self.tieB:
                    self.win_game(True)
                elif self.tieB >= need and self.tieB > self.tieA:

- name: level-tiebreak-names-a-leader
  rule: tiebreak-call
  edits:
    - right: |2-
                    self.win_game(False)
                elif self.tieA == self.tieB:
                    self.callOut = f"{self.tieA}-All"
      wrong: |2-
                    self.win_game(False)

- name: only-win-point-ends-a-set
  rule: set-win
  edits:
    - right: |2-
                    self.callOut = "Game: " + self.nameB
                if self.gamesA > 5 and self.gamesA - self.gamesB > 1:
                    self.win_set(True)
                if self.gamesB > 5 and self.gamesB - self.gamesA > 1:
                    self.win_set(False)
      wrong: |2-
                    self.callOut = "Game: " + self.nameB

- name: sets-after-the-match
  rule: match-over
  edits:
    - right: |2-
                """Gives a set."""
                if self.done:
                    return
      wrong: |2-
                """Gives a set."""

- name: tiebreak-points-not-reset
  rule: tiebreak-end
  edits:
    - right: |2-
                self.gamesB = 0
                self.tieA = 0
                self.tieB = 0
      wrong: |2-
                self.gamesB = 0

- name: or-without-brackets
  rule: match-length
  edits:
    - right: |2-
                if not self.five and (self.setsA == 2 or self.setsB == 2):
      wrong: |2-
                if not self.five and self.setsA == 2 or self.setsB == 2:

- name: comma-in-match-call
  rule: match-call
  edits:
    - right: |2-
                    self.callOut = "Game, Set and Match: " + winner
      wrong: |2-
                    self.callOut = "Game, Set, and Match: " + winner

- name: scoreboard-ignores-tiebreak
  rule: scoreboard-points
  edits:
    - right: |2-
                """Gets A's score."""
                if self.isTiebreak():
                    return str(self.tieA)
      wrong: |2-
                """Gets A's score."""
    - right: |2-
                """Gets B's score."""
                if self.isTiebreak():
                    return str(self.tieB)
      wrong: |2-
                """Gets B's score."""
