- name: match-lengths-swapped
  rule: match-length
  edits:
    - right: |2-
                self._needed = 3 if is_best_of_five else 2
      wrong: |2-
                self._needed = 2 if is_best_of_five else 3

- name: points-after-the-match
  rule: match-over
  edits:
    - right: |2-
                """Award a point to player A (True) or player B (False)."""
                if self._champion is not None:
                    return
      wrong: |2-
                """Award a point to player A (True) or player B (False)."""

- name: ten-points-in-every-set
  rule: grand-slam
  edits:
    - right: |2-
                    if self._major and winner["sets"] == loser["sets"] == self._needed - 1:
      wrong: |2-
                    if self._major and winner["sets"] == loser["sets"]:

- name: no-lead-of-two-points
  rule: game-win
  edits:
    - right: |2-
                if winner["points"] >= goal and winner["points"] - loser["points"] >= 2:
      wrong: |2-
                if winner["points"] >= goal:

- name: tiebreak-looked-for-too-late
  rule: tiebreak-wins-set
  edits:
    - right: |2-
                was_tiebreak = self._at_six_all()
                winner["games"] += 1
      wrong: |2-
                winner["games"] += 1
                was_tiebreak = self._at_six_all()

- name: loser-keeps-points
  rule: new-game
  edits:
    - right: |2-
                winner["points"] = 0
                loser["points"] = 0
      wrong: |2-
                winner["points"] = 0

- name: loser-serves-next
  rule: serve
  edits:
    - right: |2-
                self._server = self._other(self._server)
      wrong: |2-
                self._server = self._other(winner)

- name: set-needs-seven-games
  rule: set-win
  edits:
    - right: |2-
                if was_tiebreak or (winner["games"] >= 6 and winner["games"] - loser["games"] >= 2):
      wrong: |2-
                if was_tiebreak or (winner["games"] > 6 and winner["games"] - loser["games"] >= 2):

- name: game-call-overwrites-set-call
  rule: set-call
  edits:
    - right: |2-
                else:
                    self._message = "Game: " + winner["name"]
      wrong: |2-
                self._message = "Game: " + winner["name"]

- name: loser-keeps-games
  rule: new-set
  edits:
    - right: |2-
                winner["games"] = 0
                self._other(winner)["games"] = 0
      wrong: |2-
                winner["games"] = 0

- name: tiebreak-opener-serves-twice
  rule: tiebreak-serve
  edits:
    - right: |2-
                if self._at_six_all() and (played + 1) // 2 % 2 == 1:
      wrong: |2-
                if self._at_six_all() and played // 2 % 2 == 1:

- name: tiebreak-in-every-match
  rule: tiebreak-start
  edits:
    - right: |2-
                return self._breakers and self._a["games"] == 6 and self._b["games"] == 6
      wrong: |2-
                return self._a["games"] == 6 and self._b["games"] == 6

- name: a-always-leads-the-tiebreak
  rule: tiebreak-call
  edits:
    - right: |2-
                leader = self._a
                if self._b["points"] > self._a["points"]:
                    leader = self._b
      wrong: |2-
                leader = self._a

- name: forty-misspelled
  rule: point-words
  edits:
    - right: |2-
                words = {0: "Love", 1: "Fifteen", 2: "Thirty", 3: "Forty"}
      wrong: |2-
                words = {0: "Love", 1: "Fifteen", 2: "Thirty", 3: "Fourty"}

- name: deuce-only-at-three-all
  rule: deuce
  edits:
    - right: |2-
                if first == second and first >= 3:
      wrong: |2-
                if first == second and first == 3:

- name: no-all-call
  rule: level-call
  edits:
    - right: |2-
                    self._message = "Deuce"
                elif first == second:
                    self._message = words[first] + "-All"
      wrong: |2-
                    self._message = "Deuce"

- name: advantage-always-the-server
  rule: advantage
  edits:
    - right: |2-
                    self._message = "Advantage " + receiver["name"]
      wrong: |2-
                    self._message = "Advantage " + self._server["name"]

- name: tennis-numbers-in-tiebreak
  rule: scoreboard-points
  edits:
    - right: |2-
                theirs = self._other(player)["points"]
                if self._at_six_all():
                    return str(mine)
      wrong: |2-
                theirs = self._other(player)["points"]
