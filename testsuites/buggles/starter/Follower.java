public class Follower extends TickBuggle {
    @Override
    public void tick() {
        throw new UnsupportedOperationException("tick is not written yet");
    }
}
