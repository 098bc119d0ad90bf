- name: best-of-five-dropped
  rule: match-length
  edits:
    - right: |2-
                playerB = playerBName;
                fiveSets = isBestOfFive;
      wrong: |2-
                playerB = playerBName;

- name: first-server-never-set
  rule: serve
  edits:
    - right: |2-
                slam = isGrandSlam;
                serveA = true;
      wrong: |2-
                slam = isGrandSlam;

- name: tiebreak-in-grand-slams-too
  rule: tiebreak-start
  edits:
    - right: |2-
                if (playTiebreaks && aGames == 6 && bGames == 6) {
      wrong: |2-
                if ((playTiebreaks || slam) && aGames == 6 && bGames == 6) {

- name: set-call-stays-during-points
  rule: point-call
  edits:
    - right: |2-
                    justWonGame = false;
                    justWonSet = false;
      wrong: |2-
                    justWonGame = false;

- name: game-at-three-points
  rule: game-win
  edits:
    - right: |2-
                if (aPoints > 3 && aPoints > bPoints + 1) {
                    winGame(true);
                } else if (bPoints > 3 && bPoints > aPoints + 1) {
      wrong: |2-
                if (aPoints >= 3 && aPoints > bPoints + 1) {
                    winGame(true);
                } else if (bPoints >= 3 && bPoints > aPoints + 1) {

- name: no-deciding-set-in-best-of-three
  rule: grand-slam
  edits:
    - right: |2-
                    lastSet = true;
                } else if (!fiveSets && aSets == 1 && bSets == 1) {
                    lastSet = true;
      wrong: |2-
                    lastSet = true;

- name: b-tiebreak-tests-game-points
  rule: tiebreak-win
  edits:
    - right: |2-
                    } else if (bTiePoints > 6 && bTiePoints > aTiePoints + 1) {
      wrong: |2-
                    } else if (bPoints > 6 && bTiePoints > aTiePoints + 1) {

- name: games-after-the-match
  rule: match-over
  edits:
    - right: |2-
            public void winGame(boolean playerAWins) {
                if (isOver()) {
                    return;
                }
      wrong: |2-
            public void winGame(boolean playerAWins) {

- name: b-tiebreak-points-not-reset
  rule: tiebreak-end
  edits:
    - right: |2-
                aTiePoints = 0;
                bTiePoints = 0;
      wrong: |2-
                aTiePoints = 0;

- name: stale-set-call-after-game
  rule: game-call
  edits:
    - right: |2-
                }
                justWonSet = false;
      wrong: |2-
                }

- name: set-at-six-games-without-lead
  rule: set-win
  edits:
    - right: |2-
                } else if (aGames > 5 && aGames > bGames + 1) {
                    winSet(true);
                } else if (bGames > 5 && bGames > aGames + 1) {
      wrong: |2-
                } else if (aGames > 5) {
                    winSet(true);
                } else if (bGames > 5) {

- name: b-sets-counted-from-a
  rule: sets-count
  edits:
    - right: |2-
                    bSets = bSets + 1;
      wrong: |2-
                    bSets = aSets + 1;

- name: b-tiebreak-score-shows-a
  rule: scoreboard-points
  edits:
    - right: |2-
                    return bTiePoints + "";
      wrong: |2-
                    return aTiePoints + "";

- name: no-serve-order-in-tiebreak
  rule: tiebreak-serve
  edits:
    - right: |2-
            public boolean getPlayerAServing() {
                if (isTiebreak() && (aTiePoints + bTiePoints + 1) / 2 % 2 == 1) {
                    return !serveA;
                }
      wrong: |2-
            public boolean getPlayerAServing() {

- name: no-match-call
  rule: match-call
  edits:
    - right: |2-
            public String getCallOut() {
                if (isOver()) {
                    return "Game, Set and Match: " + lastWinner;
                }
      wrong: |2-
            public String getCallOut() {

- name: advantage-to-the-server
  rule: advantage
  edits:
    - right: |2-
                    } else if (aPoints > bPoints) {
      wrong: |2-
                    } else if (serveA) {

- name: b-forty-stored-in-a
  rule: point-words
  edits:
    - right: |2-
                if (bPoints == 3) b = "Forty";
      wrong: |2-
                if (bPoints == 3) a = "Forty";

- name: receiver-called-first
  rule: server-called-first
  edits:
    - right: |2-
                if (!serveA) {
      wrong: |2-
                if (serveA == true) {
