public class TiredHurdler extends Hurdler {
    private int energy;

    public TiredHurdler(int energy) {
        this.energy = energy;
    }

    public void tick() {
        if (!isFacingWall()) {
            forward();
        } else if (energy > 0 && !atFinishLine()) {
            jumpHurdle();
            energy = energy - 1;
        }
    }
}
