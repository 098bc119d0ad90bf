public class Tally {
    public Tally(int limit) {
        throw new UnsupportedOperationException("TODO");
    }

    public void click() {
        throw new UnsupportedOperationException("TODO");
    }

    public int getCount() {
        throw new UnsupportedOperationException("TODO");
    }
}
