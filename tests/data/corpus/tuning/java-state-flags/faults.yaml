- name: grand-slam-assigned-backwards
  rule: grand-slam
  edits:
    - right: |2-
                grandSlam = isGrandSlam;
      wrong: |2-
                isGrandSlam = grandSlam;

- name: points-after-the-match
  rule: match-over
  edits:
    - right: |2-
            public void winPoint(boolean playerAWins) {
                if (matchOver) {
                    return;
                }
      wrong: |2-
            public void winPoint(boolean playerAWins) {

- name: tiebreak-to-six
  rule: tiebreak-win
  edits:
    - right: |2-
                    int limit = 7;
      wrong: |2-
                    int limit = 6;

- name: tiebreak-call-without-name
  rule: tiebreak-call
  edits:
    - right: |2-
                        callOut = scoreA + "-" + scoreB + " " + nameA;
                    } else if (scoreB > scoreA) {
                        callOut = scoreB + "-" + scoreA + " " + nameB;
      wrong: |2-
                        callOut = scoreA + "-" + scoreB;
                    } else if (scoreB > scoreA) {
                        callOut = scoreB + "-" + scoreA;

- name: advantage-never-cleared
  rule: advantage
  edits:
    - right: |2-
                    if (advantageB) {
                        advantageB = false;
      wrong: |2-
                    if (advantageB) {
    - right: |2-
                    if (advantageA) {
                        advantageA = false;
      wrong: |2-
                    if (advantageA) {

- name: b-wins-game-from-deuce
  rule: game-win
  edits:
    - right: |2-
                    } else if (advantageB || (scoreB == 40 && scoreA < 40)) {
      wrong: |2-
                    } else if (advantageB || (scoreB == 40 && scoreA <= 40)) {

- name: b-points-never-end-a-set
  rule: set-win
  edits:
    - right: |2-
                        nextGame();
                        if (gamesB >= 6 && gamesB - gamesA >= 2) {
                            winSet(false);
                        }
      wrong: |2-
                        nextGame();

- name: serve-changes-after-every-point
  rule: serve
  edits:
    - right: |2-
                if (advantageA) {
                    callOut = "Advantage " + nameA;
      wrong: |2-
                aServing = !aServing;
                if (advantageA) {
                    callOut = "Advantage " + nameA;

- name: deuce-when-either-has-forty
  rule: deuce
  edits:
    - right: |2-
                } else if (scoreA == 40 && scoreB == 40) {
      wrong: |2-
                } else if (scoreA == 40 || scoreB == 40) {

- name: no-call-for-level-scores
  rule: level-call
  edits:
    - right: |2-
                    callOut = "Deuce";
                } else if (scoreA == scoreB) {
                    callOut = word(scoreA) + "-All";
      wrong: |2-
                    callOut = "Deuce";

- name: a-always-called-first
  rule: server-called-first
  edits:
    - right: |2-
                    callOut = word(scoreB) + "-" + word(scoreA);
      wrong: |2-
                    callOut = word(scoreA) + "-" + word(scoreB);

- name: advantage-kept-for-next-game
  rule: new-game
  edits:
    - right: |2-
                scoreB = 0;
                advantageA = false;
                advantageB = false;
      wrong: |2-
                scoreB = 0;

- name: tiebreak-when-either-has-six
  rule: tiebreak-start
  edits:
    - right: |2-
                if (tiebreaks == true && gamesA == 6 && gamesB == 6) {
      wrong: |2-
                if (tiebreaks == true && (gamesA == 6 || gamesB == 6)) {

- name: opener-serves-after-tiebreak
  rule: serve-after-tiebreak
  edits:
    - right: |2-
                    aServing = !aOpenedTiebreak;
      wrong: |2-
                    aServing = aOpenedTiebreak;

- name: stale-call-after-game
  rule: game-call
  edits:
    - right: |2-
                    gamesA++;
                    callOut = "Game: " + nameA;
      wrong: |2-
                    gamesA++;
    - right: |2-
                    gamesB++;
                    callOut = "Game: " + nameB;
      wrong: |2-
                    gamesB++;

- name: b-set-given-to-a
  rule: set-winner
  edits:
    - right: |2-
                    if (gamesB >= 6 && gamesB - gamesA >= 2) {
                        winSet(false);
      wrong: |2-
                    if (gamesB >= 6 && gamesB - gamesA >= 2) {
                        winSet(true);

- name: tiebreak-flag-never-cleared
  rule: tiebreak-end
  edits:
    - right: |2-
                gamesB = 0;
                inTiebreak = false;
      wrong: |2-
                gamesB = 0;

- name: b-match-call-names-a
  rule: match-call
  edits:
    - right: |2-
                    callOut = "Game, Set and Match: " + nameB;
      wrong: |2-
                    callOut = "Game, Set and Match: " + nameA;
