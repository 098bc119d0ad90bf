- name: grand-slam-assigned-to-itself
  rule: grand-slam
  edits:
    - right: |2-
                this.isGrandSlam = isGrandSlam;
      wrong: |2-
                isGrandSlam = isGrandSlam;

- name: five-sets-needed
  rule: match-length
  edits:
    - right: |2-
                    setsNeeded = 3;
      wrong: |2-
                    setsNeeded = 5;

- name: points-after-the-match
  rule: match-over
  edits:
    - right: |2-
                if (done == false) {
                    if (playerAWins == true) {
                        pointForA();
                    } else {
                        pointForB();
                    }
                }
      wrong: |2-
                if (playerAWins == true) {
                    pointForA();
                } else {
                    pointForB();
                }

- name: scoreboard-kept-after-game
  rule: new-game
  edits:
    - right: |2-
                displayA = "0";
                displayB = "0";
                // 1 is player A and 2 is player B
      wrong: |2-
                // 1 is player A and 2 is player B

- name: tiebreak-does-not-end-set
  rule: tiebreak-end
  edits:
    - right: |2-
                    if (tie || (gamesA > 5 && gamesA > gamesB + 1)) {
      wrong: |2-
                    if (gamesA > 5 && gamesA > gamesB + 1) {
    - right: |2-
                    if (tie || (gamesB > 5 && gamesB > gamesA + 1)) {
      wrong: |2-
                    if (gamesB > 5 && gamesB > gamesA + 1) {

- name: b-game-called-for-a
  rule: game-call
  edits:
    - right: |2-
                    announcement = "Game: " + nameB;
      wrong: |2-
                    announcement = "Game: " + nameA;

- name: tiebreak-at-any-six
  rule: tiebreak-start
  edits:
    - right: |2-
                if (gamesA == 6 && gamesB == 6 && isPlayingTiebreaks) {
      wrong: |2-
                if ((gamesA == 6 || gamesB == 6) && isPlayingTiebreaks) {

- name: losers-games-kept
  rule: new-set
  edits:
    - right: |2-
                    gamesB = 0;
                    announcement = "Game and Set: " + nameA;
      wrong: |2-
                    announcement = "Game and Set: " + nameA;
    - right: |2-
                    gamesA = 0;
                    announcement = "Game and Set: " + nameB;
      wrong: |2-
                    announcement = "Game and Set: " + nameB;

- name: no-match-call-for-b
  rule: match-call
  edits:
    - right: |2-
                    announcement = "Game, Set and Match: " + nameB;
                }
      wrong: |2-
                }

- name: game-needs-lead-of-three
  rule: game
  edits:
    - right: |2-
                if (pointsA >= pointsNeeded() && pointsA - pointsB > 1) {
      wrong: |2-
                if (pointsA >= pointsNeeded() && pointsA - pointsB > 2) {
    - right: |2-
                if (pointsB >= pointsNeeded() && pointsB - pointsA > 1) {
      wrong: |2-
                if (pointsB >= pointsNeeded() && pointsB - pointsA > 2) {

- name: forty-all-when-b-draws-level
  rule: deuce
  edits:
    - right: |2-
                } else if (pointsB >= 3 && pointsB == pointsA) {
                    deuce();
                } else if (pointsB > 3) {
      wrong: |2-
                } else if (pointsB > 3) {

- name: b-advantage-shown-for-a
  rule: advantage
  edits:
    - right: |2-
                    displayA = "--";
                    displayB = "AD";
      wrong: |2-
                    displayA = "AD";
                    displayB = "--";

- name: tiebreak-to-six
  rule: tiebreak-length
  edits:
    - right: |2-
                return 7;
      wrong: |2-
                return 6;

- name: no-all-call
  rule: level-call
  edits:
    - right: |2-
                if (pointsA == pointsB) {
                    announcement = words[pointsA] + "-All";
                }
            }
      wrong: |2-
            }

- name: tiebreak-serve-changes-once
  rule: tiebreak-serve
  edits:
    - right: |2-
                    servesLeft = 2;
                }
      wrong: |2-
                }

- name: no-call-for-level-tiebreak
  rule: tiebreak-call
  edits:
    - right: |2-
                if (pointsA == pointsB) {
                    announcement = pointsA + "-All";
                }
            }
      wrong: |2-
            }
