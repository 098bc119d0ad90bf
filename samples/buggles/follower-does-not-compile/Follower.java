public class Follower extends TickBuggle {
    public void tick() {
        pickUpBagel()
    }
}
