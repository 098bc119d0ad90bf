public class Hurdler extends TickBuggle {
    private boolean finished;

    public void tick() {
        finished = finished || atFinishLine();
        if (finished) {
            System.out.println("Finished!");
        } else if (isFacingWall()) {
            jumpHurdle();
        } else {
            forward();
        }
    }

    public boolean atFinishLine() {
        boolean result = false;
        if (isFacingWall()) {
            brushUp();
            sidestep(1);
            result = isFacingWall();
            sidestep(-1);
            brushDown();
        }
        return result;
    }

    public void jumpHurdle() {
        sidestep(1);
        forward();
        sidestep(-1);
    }

    private void sidestep(int north) {
        left();
        if (north > 0) {
            forward();
        } else {
            backward();
        }
        right();
    }
}
