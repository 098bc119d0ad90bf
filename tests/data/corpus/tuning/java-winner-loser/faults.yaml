- name: game-number-starts-at-zero
  rule: serve
  edits:
    - right: |2-
            private int gameNumber = 1;
      wrong: |2-
            private int gameNumber = 0;

- name: best-of-five-ignored
  rule: match-length
  edits:
    - right: |2-
                setTarget = 2;
                if (isBestOfFive) {
                    setTarget = 3;
                }
      wrong: |2-
                setTarget = 2;

- name: tiebreaks-forced-in-grand-slams
  rule: tiebreak-start
  edits:
    - right: |2-
                allowTiebreak = isPlayingTiebreaks;
      wrong: |2-
                allowTiebreak = isPlayingTiebreaks || isGrandSlam;

- name: only-sets-stop-after-the-match
  rule: match-over
  edits:
    - right: |2-
            public void winPoint(boolean playerAWins) {
                if (setsLeft == 0) return;
      wrong: |2-
            public void winPoint(boolean playerAWins) {
    - right: |2-
            public void winGame(boolean playerAWins) {
                if (setsLeft == 0) return;
      wrong: |2-
            public void winGame(boolean playerAWins) {

- name: tiebreak-without-lead
  rule: tiebreak-win
  edits:
    - right: |2-
                    if (winnerPoints >= tiebreakTo && clear) {
      wrong: |2-
                    if (winnerPoints >= tiebreakTo) {

- name: tiebreak-skips-win-game
  rule: serve-after-tiebreak
  edits:
    - right: |2-
                        winGame(playerAWins);
      wrong: |2-
                        winSet(playerAWins);

- name: lower-number-first-for-b
  rule: tiebreak-call
  edits:
    - right: |2-
                        lastCall = String.format("%d-%d %s", betaRallies, alphaRallies, betaName);
      wrong: |2-
                        lastCall = String.format("%d-%d %s", alphaRallies, betaRallies, betaName);

- name: game-only-at-exactly-four
  rule: game-win
  edits:
    - right: |2-
                if (winnerPoints > 3 && clear) {
      wrong: |2-
                if (winnerPoints == 4 && clear) {

- name: no-return-after-a-game
  rule: game-call
  edits:
    - right: |2-
                    winGame(playerAWins);
                    return;
      wrong: |2-
                    winGame(playerAWins);

- name: deuce-at-thirty-all
  rule: deuce
  edits:
    - right: |2-
                if (winnerPoints == loserPoints && winnerPoints > 2) {
      wrong: |2-
                if (winnerPoints == loserPoints && winnerPoints > 1) {

- name: advantage-always-the-server
  rule: advantage
  edits:
    - right: |2-
                    lastCall = "Advantage " + (playerAWins ? alphaName : betaName);
      wrong: |2-
                    lastCall = "Advantage " + (getPlayerAServing() ? alphaName : betaName);

- name: a-always-called-first
  rule: server-called-first
  edits:
    - right: |2-
                    lastCall = terms[winnerPoints] + "-All";
                } else if (!getPlayerAServing()) {
                    lastCall = terms[betaRallies] + "-" + terms[alphaRallies];
      wrong: |2-
                    lastCall = terms[winnerPoints] + "-All";

- name: games-read-before-increment
  rule: set-win
  edits:
    - right: |2-
                int winnerGames = playerAWins ? ++alphaGameCount : ++betaGameCount;
      wrong: |2-
                int winnerGames = playerAWins ? alphaGameCount++ : betaGameCount++;

- name: no-long-tiebreak
  rule: grand-slam
  edits:
    - right: |2-
                    tiebreakTo = 7;
                    if (longFinal && setsLeft == 1 && alphaSetCount == betaSetCount) {
                        tiebreakTo = 10;
                    }
      wrong: |2-
                    tiebreakTo = 7;

- name: tiebreak-never-ends
  rule: tiebreak-end
  edits:
    - right: |2-
                alphaGameCount = betaGameCount = 0;
                tiebreakTo = 0;
      wrong: |2-
                alphaGameCount = betaGameCount = 0;

- name: set-call-overwrites-match-call
  rule: match-call
  edits:
    - right: |2-
                else lastCall = "Game and Set: " + who;
      wrong: |2-
                lastCall = "Game and Set: " + who;

- name: b-score-shows-a
  rule: scoreboard-points
  edits:
    - right: |2-
                return cell(betaRallies, alphaRallies);
      wrong: |2-
                return cell(alphaRallies, betaRallies);

- name: serve-division-without-brackets
  rule: tiebreak-serve
  edits:
    - right: |2-
                    changes = (alphaRallies + betaRallies + 1) / 2;
      wrong: |2-
                    changes = alphaRallies + betaRallies + 1 / 2;
