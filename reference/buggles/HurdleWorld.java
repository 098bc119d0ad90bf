/** Runs east along the bottom row and jumps the hurdles in its way. */
class Hurdler extends TickBuggle {
    @Override
    public void tick() {
        if (!isFacingWall()) {
            forward();
        } else if (!atFinishLine()) {
            jumpHurdle();
        }
    }

    /** Whether the wall ahead goes on one row up, which no hurdle does. Leaves no trace. */
    public boolean atFinishLine() {
        brushUp();
        climb();
        boolean wallAbove = isFacingWall();
        descend();
        brushDown();
        return wallAbove;
    }

    /** Ends one cell further east, facing east. */
    public void jumpHurdle() {
        climb();
        forward();
        descend();
    }

    private void climb() {
        left();
        forward();
        right();
    }

    private void descend() {
        right();
        forward();
        left();
    }
}

/** A hurdler with the strength for only so many jumps. */
class TiredHurdler extends Hurdler {
    private int jumpsLeft;

    public TiredHurdler(int hurdles) {
        jumpsLeft = hurdles;
    }

    @Override
    public void jumpHurdle() {
        if (jumpsLeft > 0) {
            jumpsLeft--;
            super.jumpHurdle();
        }
    }
}
