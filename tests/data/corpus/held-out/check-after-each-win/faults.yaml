- name: best-of-five-inverted
  rule: match-length
  edits:
    - right: |2-
                fiveSets = isBestOfFive;
      wrong: |2-
                fiveSets = !isBestOfFive;

- name: serve-changes-after-every-point
  rule: serve
  edits:
    - right: |2-
                    checkGame();
      wrong: |2-
                    checkGame();
                    playerAServing = !playerAServing;

- name: games-after-the-match
  rule: match-over
  edits:
    - right: |2-
                if (isMatchOver()) {
                    return;
                }
                if (playerAWins) {
      wrong: |2-
                if (playerAWins) {

- name: serve-not-restored-after-tiebreak
  rule: serve-after-tiebreak
  edits:
    - right: |2-
                if (serveChanges % 2 == 1) {
                    playerAServing = !playerAServing;
                }
                serveChanges = 0;
      wrong: |2-
                serveChanges = 0;

- name: tiebreak-points-kept
  rule: tiebreak-end
  edits:
    - right: |2-
                playerATiePoints = 0;
                playerBTiePoints = 0;
                // maybe that was the last game of the set
      wrong: |2-
                // maybe that was the last game of the set

- name: b-set-given-to-a
  rule: set-winner
  edits:
    - right: |2-
                    playerBSets += 1;
      wrong: |2-
                    playerASets += 1;

- name: set-call-overwrites-match-call
  rule: match-call
  edits:
    - right: |2-
                } else {
                    call = "Game and Set: " + winner;
                }
      wrong: |2-
                }
                call = "Game and Set: " + winner;

- name: b-shows-a-tiebreak-points
  rule: tiebreak-scoreboard
  edits:
    - right: |2-
                    return String.valueOf(playerBTiePoints);
      wrong: |2-
                    return String.valueOf(playerATiePoints);

- name: tiebreak-only-in-grand-slams
  rule: tiebreak-start
  edits:
    - right: |2-
                return tiebreakers && playerAGames == 6 && playerBGames == 6;
      wrong: |2-
                return tiebreakers && slam && playerAGames == 6 && playerBGames == 6;

- name: no-return-to-deuce
  rule: deuce
  edits:
    - right: |2-
                // 4-4 is the same as 3-3
                if (playerAPoints == 4 && playerBPoints == 4) {
                    playerAPoints = 3;
                    playerBPoints = 3;
                }
      wrong: |2-
                // 4-4 is the same as 3-3

- name: no-game-from-forty-thirty
  rule: game
  edits:
    - right: |2-
                if (playerAPoints == 5 || (playerAPoints == 4 && playerBPoints <= 2)) {
      wrong: |2-
                if (playerAPoints == 5 || (playerAPoints == 4 && playerBPoints < 2)) {
    - right: |2-
                } else if (playerBPoints == 5 || (playerBPoints == 4 && playerAPoints <= 2)) {
      wrong: |2-
                } else if (playerBPoints == 5 || (playerBPoints == 4 && playerAPoints < 2)) {

- name: advantage-with-colon
  rule: advantage
  edits:
    - right: |2-
                    call = "Advantage " + playerA;
      wrong: |2-
                    call = "Advantage: " + playerA;
    - right: |2-
                    call = "Advantage " + playerB;
      wrong: |2-
                    call = "Advantage: " + playerB;

- name: a-always-called-first
  rule: server-first
  edits:
    - right: |2-
                } else if (!playerAServing) {
                    call = pointName(playerBPoints) + "-" + pointName(playerAPoints);
                } else {
      wrong: |2-
                } else {

- name: deciding-set-off-by-one
  rule: grand-slam
  edits:
    - right: |2-
                if (slam && ((fiveSets && setsPlayed == 4) || (!fiveSets && setsPlayed == 2))) {
      wrong: |2-
                if (slam && ((fiveSets && setsPlayed == 5) || (!fiveSets && setsPlayed == 3))) {

- name: tiebreak-only-at-exact-score
  rule: tiebreak-length
  edits:
    - right: |2-
                if (playerATiePoints >= toWin && lead >= 2) {
      wrong: |2-
                if (playerATiePoints == toWin && lead >= 2) {
    - right: |2-
                } else if (playerBTiePoints >= toWin && lead <= -2) {
      wrong: |2-
                } else if (playerBTiePoints == toWin && lead <= -2) {

- name: set-without-lead
  rule: set
  edits:
    - right: |2-
                if (playerAGames >= 6 && playerAGames >= playerBGames + 2) {
      wrong: |2-
                if (playerAGames >= 6) {
    - right: |2-
                } else if (playerBGames >= 6 && playerBGames >= playerAGames + 2) {
      wrong: |2-
                } else if (playerBGames >= 6) {

- name: missing-break
  rule: point-call
  edits:
    - right: |2-
                        break;
                    default:
      wrong: |2-
                    default:
