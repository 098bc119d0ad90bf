- name: grand-slam-dropped
  rule: grand-slam
  edits:
    - right: |2-
                self._gs = is_grand_slam
      wrong: |2-
                self._gs = False

- name: serve-changes-every-point
  rule: serve
  edits:
    - right: |2-
                        self._p2_pts = self._p2_pts + 1
      wrong: |2-
                        self._p2_pts = self._p2_pts + 1
                    self._turn = 3 - self._turn

- name: b-game-called-for-a
  rule: game-call
  edits:
    - right: |2-
                        self._said = "Game: " + self._p2
      wrong: |2-
                        self._said = "Game: " + self._p1

- name: a-points-reset-twice
  rule: new-game
  edits:
    - right: |2-
                    self._p2_pts = 0
      wrong: |2-
                    self._p1_pts = 0

- name: b-set-given-to-a
  rule: set-winner
  edits:
    - right: |2-
                        self._p2_sets = self._p2_sets + 1
      wrong: |2-
                        self._p1_sets = self._p1_sets + 1

- name: games-not-reset
  rule: new-set
  edits:
    - right: |2-
                        name = self._p2
                    self._p1_games = 0
                    self._p2_games = 0
      wrong: |2-
                        name = self._p2

- name: state-compared-not-assigned
  rule: match-over
  edits:
    - right: |2-
                        self._state = "over"
      wrong: |2-
                        self._state == "over"

- name: no-serve-order-in-tiebreak
  rule: tiebreak-serve
  edits:
    - right: |2-
                """Return whether player A serves the next point."""
                if self._state == "tiebreak" and (self._p1_pts + self._p2_pts) % 4 in (1, 2):
                    return self._turn == 2
      wrong: |2-
                """Return whether player A serves the next point."""

- name: game-needs-lead-of-three
  rule: game-win
  edits:
    - right: |2-
                if self._p1_pts >= 4 and self._p1_pts >= self._p2_pts + 2:
      wrong: |2-
                if self._p1_pts >= 4 and self._p1_pts > self._p2_pts + 2:
    - right: |2-
                elif self._p2_pts >= 4 and self._p2_pts >= self._p1_pts + 2:
      wrong: |2-
                elif self._p2_pts >= 4 and self._p2_pts > self._p1_pts + 2:

- name: deuce-only-from-four-all
  rule: deuce
  edits:
    - right: |2-
                elif self._p1_pts == self._p2_pts and self._p1_pts >= 3:
      wrong: |2-
                elif self._p1_pts == self._p2_pts and self._p1_pts >= 4:

- name: no-advantage-for-b
  rule: advantage
  edits:
    - right: |2-
                    self._said = "Advantage " + self._p1
                elif self._p2_pts == 4:
                    self._said = "Advantage " + self._p2
      wrong: |2-
                    self._said = "Advantage " + self._p1

- name: lower-case-all
  rule: level-call
  edits:
    - right: |2-
                    self._said = self._say(self._p1_pts) + "-All"
      wrong: |2-
                    self._said = self._say(self._p1_pts) + "-all"

- name: receiver-called-first
  rule: server-called-first
  edits:
    - right: |2-
                elif self._turn == 1:
      wrong: |2-
                elif self._turn == 2:

- name: tiebreak-without-lead
  rule: tiebreak-win
  edits:
    - right: |2-
                if self._p1_pts >= limit and diff > 1:
      wrong: |2-
                if self._p1_pts >= limit:
    - right: |2-
                elif self._p2_pts >= limit and diff < -1:
      wrong: |2-
                elif self._p2_pts >= limit:

- name: no-level-call-in-tiebreak
  rule: tiebreak-call
  edits:
    - right: |2-
                    self._said = f"{self._p1_pts}-{self._p2_pts} {self._p1}"
                elif diff == 0:
                    self._said = f"{self._p1_pts}-All"
      wrong: |2-
                    self._said = f"{self._p1_pts}-{self._p2_pts} {self._p1}"

- name: tiebreak-does-not-win-the-set
  rule: tiebreak-wins-set
  edits:
    - right: |2-
                    self.win_set(False)
                elif self._state == "tiebreak":
                    self.win_set(a_won)
      wrong: |2-
                    self.win_set(False)

- name: tiebreak-when-a-has-six
  rule: tiebreak-start
  edits:
    - right: |2-
                elif self._tb_allowed and self._p1_games == 6 and self._p2_games == 6:
      wrong: |2-
                elif self._tb_allowed and self._p1_games == 6:

- name: no-dashes-opposite-advantage
  rule: scoreboard-points
  edits:
    - right: |2-
                    return str(pts)
                elif other_pts == 4:
                    return "--"
      wrong: |2-
                    return str(pts)
