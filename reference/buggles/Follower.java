/** Eats its way along a trail of bagels and paints the cells that it leaves. */
public class Follower extends TickBuggle {
    @Override
    public void tick() {
        if (!isOverBagel()) {
            return;
        }
        pickUpBagel();
        if (turnToNextBagel()) {
            forward();
        }
    }

    /** Tries ahead, left and right. Returns whether the buggle now faces a bagel. */
    private boolean turnToNextBagel() {
        if (isBagelInFront()) {
            return true;
        }
        left();
        if (isBagelInFront()) {
            return true;
        }
        right();
        right();
        return isBagelInFront();
    }

    /** Steps ahead to look, with the brush up, and comes back. */
    private boolean isBagelInFront() {
        if (isFacingWall()) {
            return false;
        }
        brushUp();
        forward();
        boolean found = isOverBagel();
        backward();
        brushDown();
        return found;
    }
}
