- name: grand-slam-flag-dropped
  rule: grand-slam
  edits:
    - right: |2-
                self._slam = is_grand_slam
      wrong: |2-
                self._slam = False

- name: points-after-the-match
  rule: match-over
  edits:
    - right: |2-
                if self._finished:
                    return
                if self._in_tiebreak:
      wrong: |2-
                if self._in_tiebreak:

- name: advantage-never-cancelled
  rule: advantage
  edits:
    - right: |2-
                    elif self._score_a == "--":
                        self._score_a = "40"
                        self._score_b = "40"
                    else:
      wrong: |2-
                    else:
    - right: |2-
                    elif self._score_b == "--":
                        self._score_b = "40"
                        self._score_a = "40"
                    else:
      wrong: |2-
                    else:

- name: b-wins-game-at-three-points
  rule: game
  edits:
    - right: |2-
                    elif self._score_b == "30":
                        self._score_b = "40"
                    elif self._score_b == "40" and self._score_a == "40":
      wrong: |2-
                    elif self._score_b == "40" and self._score_a == "40":

- name: advantage-names-a
  rule: advantage
  edits:
    - right: |2-
                    self._call = "Advantage " + self._name_b
      wrong: |2-
                    self._call = "Advantage " + self._name_a

- name: forty-all
  rule: deuce
  edits:
    - right: |2-
                elif self._score_a == "40" and self._score_b == "40":
                    self._call = "Deuce"
                elif self._score_a == self._score_b:
      wrong: |2-
                elif self._score_a == self._score_b:

- name: a-always-called-first
  rule: server-first
  edits:
    - right: |2-
                    self._call = self._word(self._score_b) + "-" + self._word(self._score_a)
      wrong: |2-
                    self._call = self._word(self._score_a) + "-" + self._word(self._score_b)

- name: opener-serves-after-tiebreak
  rule: serve-after-tiebreak
  edits:
    - right: |2-
                    self._a_serves = not self._a_opened
      wrong: |2-
                    self._a_serves = self._a_opened

- name: set-only-at-exactly-six
  rule: set
  edits:
    - right: |2-
                    if self._games_a >= 6 and self._games_a - self._games_b >= 2:
      wrong: |2-
                    if self._games_a == 6 and self._games_a - self._games_b >= 2:
    - right: |2-
                    if self._games_b >= 6 and self._games_b - self._games_a >= 2:
      wrong: |2-
                    if self._games_b == 6 and self._games_b - self._games_a >= 2:

- name: stale-call-after-b-game
  rule: game-call
  edits:
    - right: |2-
                    self._games_b += 1
                    self._call = "Game: " + self._name_b
      wrong: |2-
                    self._games_b += 1

- name: tiebreak-in-every-match
  rule: tiebreak-start
  edits:
    - right: |2-
                if self._tiebreaks and self._games_a == 6 and self._games_b == 6:
      wrong: |2-
                if self._games_a == 6 and self._games_b == 6:

- name: b-games-kept
  rule: new-set
  edits:
    - right: |2-
                self._games_b = 0
                self._score_a = "0"
      wrong: |2-
                self._score_a = "0"

- name: tiebreak-never-cleared
  rule: tiebreak-end
  edits:
    - right: |2-
                self._in_tiebreak = False
                if player_a_wins:
      wrong: |2-
                if player_a_wins:

- name: lower-case-set
  rule: set-call
  edits:
    - right: |2-
                        self._call = "Game and Set: " + self._name_a
      wrong: |2-
                        self._call = "Game and set: " + self._name_a
    - right: |2-
                        self._call = "Game and Set: " + self._name_b
      wrong: |2-
                        self._call = "Game and set: " + self._name_b

- name: b-needs-two-sets-of-five
  rule: match-length
  edits:
    - right: |2-
                    if self._sets_b == 3 or (self._sets_b == 2 and not self._five):
      wrong: |2-
                    if self._sets_b == 3 or (self._sets_b == 2):

- name: no-serve-order-in-tiebreak
  rule: tiebreak-serve
  edits:
    - right: |2-
                if (self._tie_a + self._tie_b) % 2 == 1:
                    self._a_serves = not self._a_serves
                if self._tie_a >= goal and self._tie_a - self._tie_b >= 2:
      wrong: |2-
                if self._tie_a >= goal and self._tie_a - self._tie_b >= 2:
