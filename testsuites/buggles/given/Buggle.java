/** A robot in a grid. It starts at (1,1), facing east, with its brush down. */
public class Buggle {
    private BuggleWorld.Body body;

    /** Called once, by the world that the buggle is added to. */
    final void attach(BuggleWorld.Body newBody) {
        if (body != null) {
            throw new IllegalStateException("This buggle is in a world already");
        }
        body = newBody;
    }

    private BuggleWorld.Body body() {
        if (body == null) {
            throw new IllegalStateException("A buggle cannot act before it is added to a world");
        }
        return body;
    }

    /** Takes one step ahead. Throws if a wall is in the way. */
    public final void forward() {
        forward(1);
    }

    /** Takes several steps ahead. */
    public final void forward(int steps) {
        body().walk(steps);
    }

    /** Takes one step back, without turning. Throws if a wall is in the way. */
    public final void backward() {
        backward(1);
    }

    /** Takes several steps back. */
    public final void backward(int steps) {
        body().walk(-steps);
    }

    /** Turns a quarter to the left. */
    public final void left() {
        body().turnLeft(1);
    }

    /** Turns a quarter to the right. */
    public final void right() {
        body().turnLeft(3);
    }

    /** Stops painting. */
    public final void brushUp() {
        body().setBrushDown(false);
    }

    /** From now on, paints each cell that the buggle leaves. */
    public final void brushDown() {
        body().setBrushDown(true);
    }

    /** Whether a wall lies just ahead. */
    public final boolean isFacingWall() {
        return body().isFacingWall();
    }

    /** Whether this cell holds a bagel. */
    public final boolean isOverBagel() {
        return body().isOverBagel();
    }

    /** Takes the bagel from this cell. Throws if there is none. */
    public final void pickUpBagel() {
        body().pickUpBagel();
    }

    /** Leaves a bagel in this cell. */
    public final void dropBagel() {
        body().dropBagel();
    }
}
