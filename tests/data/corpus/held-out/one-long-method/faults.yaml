- name: flags-swapped
  rule: constructor-flags
  edits:
    - right: |2-
                self.playingTiebreaks = is_playing_tiebreaks
                self.grandSlam = is_grand_slam
      wrong: |2-
                self.playingTiebreaks = is_grand_slam
                self.grandSlam = is_playing_tiebreaks

- name: no-long-tiebreak-in-best-of-three
  rule: grand-slam
  edits:
    - right: |2-
                            need = 10
                        elif self.bestOfFive == False and self.setsA + self.setsB == 2:
                            need = 10
      wrong: |2-
                            need = 10

- name: tiebreak-without-lead
  rule: tiebreak-length
  edits:
    - right: |2-
                    if a >= need and a > b + 1:
      wrong: |2-
                    if a >= need:
    - right: |2-
                    elif b >= need and b > a + 1:
      wrong: |2-
                    elif b >= need:

- name: lower-number-first
  rule: tiebreak-call
  edits:
    - right: |2-
                        self.callOut = f"{b}-{a} {self.nameB}"
      wrong: |2-
                        self.callOut = f"{a}-{b} {self.nameB}"

- name: deuce-only-at-three-all
  rule: deuce
  edits:
    - right: |2-
                elif a >= 3 and a == b:
      wrong: |2-
                elif a == 3 and a == b:

- name: no-advantage-call
  rule: advantage
  edits:
    - right: |2-
                elif a >= 4 and a == b + 1:
                    self.callOut = "Advantage " + self.nameA
                elif b >= 4 and b == a + 1:
                    self.callOut = "Advantage " + self.nameB
                elif first == 1 and second == 0:
      wrong: |2-
                elif first == 1 and second == 0:

- name: thirty-thirty
  rule: level-call
  edits:
    - right: |2-
                    self.callOut = "Thirty-All"
      wrong: |2-
                    self.callOut = "Thirty-Thirty"

- name: one-score-forgotten
  rule: point-call
  edits:
    - right: |2-
                elif first == 1 and second == 3:
                    self.callOut = "Fifteen-Forty"
                elif first == 2 and second == 3:
      wrong: |2-
                elif first == 2 and second == 3:

- name: games-after-the-match
  rule: match-over
  edits:
    - right: |2-
                """Award a whole game to player A (True) or player B (False)."""
                if self.winner is not None:
                    return
      wrong: |2-
                """Award a whole game to player A (True) or player B (False)."""

- name: points-kept-after-game
  rule: new-game
  edits:
    - right: |2-
                self.pointsA = 0
                self.pointsB = 0
                if self.server == "A":
      wrong: |2-
                if self.server == "A":

- name: serve-switched-straight-back
  rule: serve
  edits:
    - right: |2-
                elif self.server == "B":
      wrong: |2-
                if self.server == "B":

- name: set-with-lead-of-one
  rule: set
  edits:
    - right: |2-
                if self.gamesA >= 6 and self.gamesA > self.gamesB + 1:
      wrong: |2-
                if self.gamesA >= 6 and self.gamesA > self.gamesB:
    - right: |2-
                elif self.gamesB >= 6 and self.gamesB > self.gamesA + 1:
      wrong: |2-
                elif self.gamesB >= 6 and self.gamesB > self.gamesA:

- name: b-tiebreak-does-not-end-set
  rule: tiebreak-end
  edits:
    - right: |2-
                    self.win_set(True)
                elif self.playingTiebreaks and self.gamesB == 7:
                    self.win_set(False)
      wrong: |2-
                    self.win_set(True)

- name: b-set-called-for-a
  rule: set-call
  edits:
    - right: |2-
                    self.callOut = "Game and Set: " + self.nameB
      wrong: |2-
                    self.callOut = "Game and Set: " + self.nameA

- name: no-match-call
  rule: match-call
  edits:
    - right: |2-
                        self.winner = self.nameB
                if self.winner is not None:
                    self.callOut = "Game, Set and Match: " + self.winner
      wrong: |2-
                        self.winner = self.nameB

- name: digits-in-every-game
  rule: scoreboard-points
  edits:
    - right: |2-
                if self.playingTiebreaks and self.gamesA == 6 and self.gamesB == 6:
                    return str(self.pointsA)
      wrong: |2-
                if self.playingTiebreaks:
                    return str(self.pointsA)
    - right: |2-
                if self.playingTiebreaks and self.gamesA == 6 and self.gamesB == 6:
                    return str(self.pointsB)
      wrong: |2-
                if self.playingTiebreaks:
                    return str(self.pointsB)

- name: tiebreak-serve-every-point
  rule: tiebreak-serve
  edits:
    - right: |2-
                    if played % 4 == 1 or played % 4 == 2:
      wrong: |2-
                    if played % 4 == 1 or played % 4 == 3:
