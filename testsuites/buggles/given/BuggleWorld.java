import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A square grid with a wall all round it, for one buggle. Cells count from (1,1), x to the east
 * and y to the north.
 */
public final class BuggleWorld {
    private static final String[] HEADINGS = {"east", "north", "west", "south"};
    private static final int[] DX = {1, 0, -1, 0};
    private static final int[] DY = {0, 1, 0, -1};
    private static final int CELL = 20;

    private final int side;
    private final boolean[] hurdleAfter;
    private final boolean[][] bagels;
    private final boolean[][] painted;
    private final List<String> route = new ArrayList<>();
    private TickBuggle buggle;
    private int x = 1;
    private int y = 1;
    private int heading;
    private boolean brushDown = true;

    private BuggleWorld(int side) {
        this.side = side;
        hurdleAfter = new boolean[side + 1];
        bagels = new boolean[side + 2][side + 2];
        painted = new boolean[side + 2][side + 2];
    }

    /**
     * A hurdle course, drawn as its bottom row: a dot is a cell and a bar a hurdle. So
     * "..|..." has side 5 and a hurdle after the second cell.
     */
    public static BuggleWorld course(String row) {
        BuggleWorld world = new BuggleWorld(row.replace("|", "").length());
        int cells = 0;
        for (char symbol : row.toCharArray()) {
            if (symbol == '|') {
                world.hurdleAfter[cells] = true;
            } else {
                cells++;
            }
        }
        return world;
    }

    /** A hurdle course of side 5 to 16. The same seed gives the same course. */
    public static BuggleWorld randomCourse(int seed) {
        Random random = generator(seed);
        BuggleWorld world = new BuggleWorld(5 + random.nextInt(12));
        for (int column = 1; column < world.side; column++) {
            world.hurdleAfter[column] = random.nextInt(5) < 2;
        }
        return world;
    }

    /**
     * A trail of bagels that starts at (1,1). Each letter of the path, E, N, W or S, leads to
     * the next bagel.
     */
    public static BuggleWorld trail(int side, String path) {
        BuggleWorld world = new BuggleWorld(side);
        int column = 1;
        int row = 1;
        world.bagels[column][row] = true;
        for (char letter : path.toCharArray()) {
            column += DX["ENWS".indexOf(letter)];
            row += DY["ENWS".indexOf(letter)];
            world.bagels[column][row] = true;
        }
        return world;
    }

    /** A trail of up to 40 bagels that never touches itself. The same seed gives the same trail. */
    public static BuggleWorld randomTrail(int seed) {
        Random random = generator(seed);
        BuggleWorld world = trail(5 + random.nextInt(8), "");
        int column = 1;
        int row = 1;
        int length = 1;
        for (int attempt = 0; attempt < 200 && length < 40; attempt++) {
            int way = random.nextInt(4);
            if (world.canExtendTrail(column + DX[way], row + DY[way])) {
                column += DX[way];
                row += DY[way];
                world.bagels[column][row] = true;
                length++;
            }
        }
        return world;
    }

    private static Random generator(int seed) {
        // Random's first values are much alike for neighbouring seeds.
        return new Random(new Random(seed).nextLong());
    }

    private boolean canExtendTrail(int column, int row) {
        if (!isInside(column, row) || bagels[column][row]) {
            return false;
        }
        int neighbours = 0;
        for (int way = 0; way < 4; way++) {
            neighbours += bagels[column + DX[way]][row + DY[way]] ? 1 : 0;
        }
        return neighbours == 1;
    }

    private boolean isInside(int column, int row) {
        return column >= 1 && column <= side && row >= 1 && row <= side;
    }

    /** Puts the world's one buggle at (1,1). */
    public void add(TickBuggle newBuggle) {
        addAt(newBuggle, 1);
    }

    /** Puts the world's one buggle in this column of the bottom row. */
    public void addAt(TickBuggle newBuggle, int column) {
        if (buggle != null) {
            throw new IllegalStateException("This world has a buggle already");
        }
        newBuggle.attach(new Body());
        buggle = newBuggle;
        x = column;
    }

    /** Lets the clock tick this many times. */
    public void tick(int times) {
        for (int count = 0; count < times; count++) {
            buggle.tick();
            route.add(getPosition());
        }
    }

    /** The buggle's cell, such as "(3,1)". */
    public String getPosition() {
        return cell(x, y);
    }

    /** The way the buggle faces, such as "east". */
    public String getHeading() {
        return HEADINGS[heading];
    }

    /** Whether the buggle's brush is down. */
    public boolean isBrushDown() {
        return brushDown;
    }

    /** The buggle's cell after each tick so far. */
    public String getRoute() {
        return String.join(" ", route);
    }

    /** The painted cells, row by row. */
    public String getPainted() {
        return cells(painted);
    }

    /** The cells that hold a bagel, row by row. */
    public String getBagels() {
        return cells(bagels);
    }

    private static String cell(int column, int row) {
        return "(" + column + "," + row + ")";
    }

    private String cells(boolean[][] grid) {
        List<String> found = new ArrayList<>();
        for (int row = 1; row <= side; row++) {
            for (int column = 1; column <= side; column++) {
                if (grid[column][row]) {
                    found.add(cell(column, row));
                }
            }
        }
        return String.join(" ", found);
    }

    /** The world as SVG: paint is blue, bagels are rings and the buggle is a triangle. */
    public String getPicture() {
        int size = side * CELL;
        StringBuilder grid = new StringBuilder();
        StringBuilder walls = new StringBuilder("M0 0H" + size + "V" + size + "H0z");
        for (int column = 1; column < side; column++) {
            grid.append("M" + column * CELL + " 0V" + size + "M0 " + column * CELL + "H" + size);
            if (hurdleAfter[column]) {
                walls.append("M" + column * CELL + " " + size + "v-" + CELL);
            }
        }
        String place = "translate(" + centre(x, y) + ") rotate(" + -90 * heading + ")";
        return "<svg xmlns='http://www.w3.org/2000/svg' width='320' height='320' viewBox='-2 -2 "
                + (size + 4) + " " + (size + 4) + "' fill='none'>"
                + "<path fill='#fff' d='M-2-2H" + (size + 2) + "V" + (size + 2) + "H-2z'/>"
                + "<path fill='#a9d1f7' d='" + shapes(painted, "m-10-10h20v20h-20z") + "'/>"
                + "<path stroke='#ccc' stroke-width='.6' d='" + grid + "'/>"
                + "<path stroke='#a85d12' stroke-width='3' d='"
                + shapes(bagels, "m-6 0a6 6 0 1 0 0-.1z") + "'/>"
                + "<path stroke='#111' stroke-width='3' d='" + walls + "'/>"
                + "<path stroke='#b3121f' stroke-width='1.5' fill='"
                + (brushDown ? "#b3121f" : "#fff") + "' transform='" + place
                + "' d='M7 0L-5-6V6z'/></svg>";
    }

    private String centre(int column, int row) {
        return (column * CELL - CELL / 2) + " " + ((side - row) * CELL + CELL / 2);
    }

    private String shapes(boolean[][] grid, String outline) {
        StringBuilder path = new StringBuilder();
        for (int row = 1; row <= side; row++) {
            for (int column = 1; column <= side; column++) {
                if (grid[column][row]) {
                    path.append("M").append(centre(column, row)).append(outline);
                }
            }
        }
        return path.toString();
    }

    /** All that a buggle can do to its world. Only Buggle holds one, and keeps it private. */
    final class Body {
        private Body() {
        }

        void walk(int steps) {
            int way = steps < 0 ? (heading + 2) % 4 : heading;
            for (int step = 0; step < Math.abs(steps); step++) {
                if (hasWall(way)) {
                    throw new IllegalStateException(
                            "The buggle walked into the wall " + HEADINGS[way] + " of " + cell(x, y));
                }
                painted[x][y] |= brushDown;
                x += DX[way];
                y += DY[way];
            }
        }

        private boolean hasWall(int way) {
            int column = x + DX[way];
            boolean crossesHurdle = y == 1 && column != x && hurdleAfter[Math.min(x, column)];
            return crossesHurdle || !isInside(column, y + DY[way]);
        }

        void turnLeft(int quarters) {
            heading = (heading + quarters) % 4;
        }

        void setBrushDown(boolean down) {
            brushDown = down;
        }

        boolean isFacingWall() {
            return hasWall(heading);
        }

        boolean isOverBagel() {
            return bagels[x][y];
        }

        void pickUpBagel() {
            if (!bagels[x][y]) {
                throw new IllegalStateException("There is no bagel to pick up at " + cell(x, y));
            }
            bagels[x][y] = false;
        }

        void dropBagel() {
            bagels[x][y] = true;
        }
    }
}
