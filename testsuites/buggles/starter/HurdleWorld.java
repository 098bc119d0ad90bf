/** Runs one race, so that you can try your hurdler. */
public class HurdleWorld {
    public static void main(String[] args) {
        BuggleWorld world = BuggleWorld.course("..|.|...");
        world.add(new Hurdler());
        world.tick(8);
        System.out.println(world.getRoute());
    }
}

class Hurdler extends TickBuggle {
    @Override
    public void tick() {
        throw new UnsupportedOperationException("tick is not written yet");
    }

    public boolean atFinishLine() {
        throw new UnsupportedOperationException("atFinishLine is not written yet");
    }

    public void jumpHurdle() {
        throw new UnsupportedOperationException("jumpHurdle is not written yet");
    }
}

class TiredHurdler extends Hurdler {
    public TiredHurdler(int hurdles) {
        throw new UnsupportedOperationException("TiredHurdler is not written yet");
    }
}
