/** A buggle that acts whenever its world's clock ticks. */
public class TickBuggle extends Buggle {
    /** What the buggle does on one tick. Subclasses override it. */
    public void tick() {
    }
}
