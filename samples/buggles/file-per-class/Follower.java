public class Follower extends TickBuggle {
    public void tick() {
        if (isOverBagel()) {
            pickUpBagel();
            if (isBagelToLeft()) {
                left();
                forward();
            } else if (isBagelToRight()) {
                right();
                forward();
            } else if (isBagelInFront()) {
                forward();
            }
        }
    }

    public boolean isBagelInFront() {
        boolean result = false;
        if (!isFacingWall()) {
            brushUp();
            forward();
            result = isOverBagel();
            backward();
            brushDown();
        }
        return result;
    }

    public boolean isBagelToLeft() {
        left();
        boolean result = isBagelInFront();
        right();
        return result;
    }

    public boolean isBagelToRight() {
        right();
        boolean result = isBagelInFront();
        left();
        return result;
    }
}
