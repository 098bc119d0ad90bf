package project1;

/** Ready-made omens and requests, with which each class can be tried on its own. */
public final class Props {
    private Props() {}

    /** A valid omen whose summary and details are its name. */
    public static IOmen omen(String name, double favour) {
        return new IOmen() {
            @Override
            public boolean isValid() {
                return true;
            }

            @Override
            public int getNumber() {
                return 1;
            }

            @Override
            public double getFavour() {
                return favour;
            }

            @Override
            public String summary() {
                return name;
            }

            @Override
            public String details() {
                return name;
            }
        };
    }

    /** The text, that many times over. */
    public static String repeat(String text, int times) {
        return text.repeat(times);
    }
}
