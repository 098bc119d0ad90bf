class Hurdler extends TickBuggle {
    public void tick() {
        if (atFinishLine()) return;
        if (isFacingWall()) jumpHurdle(); else forward(1);
    }

    boolean atFinishLine() {
        if (!isFacingWall()) return false;
        brushUp();
        right(); backward(); left();
        boolean finish = isFacingWall();
        left(); backward(); right();
        brushDown();
        return finish;
    }

    void jumpHurdle() {
        brushUp();
        left(); forward(); right(); forward(); left(); backward(); right();
        brushDown();
    }
}

class TiredHurdler extends Hurdler {
    private final int limit;
    private int jumped = 0;

    TiredHurdler(int limit) { this.limit = limit; }

    public void tick() {
        boolean atHurdle = isFacingWall() && !atFinishLine();
        if (atHurdle && jumped == limit) return;
        if (atHurdle) jumped++;
        super.tick();
    }
}
