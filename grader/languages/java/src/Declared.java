package levelgrader;

import java.util.ArrayList;
import java.util.List;

/** A type as assignment.yaml declares it. See model/types.py. */
final class Declared {
    static final Declared ANY = new Declared(List.of("any", List.of(), "", List.of(), false));
    private static final List<String> LISTS = List.of("list", "tuple", "set", "iterator", "record");

    final String name;
    /** The binary name of an enum's or a record's class. */
    final String label;
    final List<?> words;
    private final List<Declared> parts = new ArrayList<>();
    private final boolean repeats;

    Declared(List<?> encoded) {
        name = (String) encoded.get(0);
        for (Object part : (List<?>) encoded.get(1)) {
            parts.add(new Declared((List<?>) part));
        }
        label = (String) encoded.get(2);
        words = (List<?>) encoded.get(3);
        repeats = (Boolean) encoded.get(4);
    }

    List<Declared> options() {
        return name.equals("|") ? parts : List.of(this);
    }

    /** Its option of this name, or null. */
    Declared option(String wanted) {
        for (Declared option : options()) {
            if (option.name.equals(wanted)) {
                return option;
            }
        }
        return null;
    }

    boolean has(String wanted) {
        return option(wanted) != null;
    }

    /** The first option that a list of this length can be. */
    Declared forList(int length) {
        for (Declared option : options()) {
            boolean fits = !option.isFixed() || option.parts.size() == length;
            if (fits && LISTS.contains(option.name)) {
                return option;
            }
        }
        return ANY;
    }

    /** The option that a piece of text is. Plain text comes before a char or a name. */
    Declared forText(String text) {
        if (has("text") || has("any")) {
            return ANY;
        }
        for (Declared option : options()) {
            if (option.name.equals("char") && text.length() == 1
                    || option.name.equals("enum") && option.words.contains(text)
                    || option.name.equals("function")) {
                return option;
            }
        }
        return ANY;
    }

    Declared forMap() {
        return has("map") ? option("map") : ANY;
    }

    /** The type of the item at this place of a list, or of a map's keys (0) or values (1). */
    Declared part(int place) {
        return parts.isEmpty() ? ANY : parts.get(Math.min(place, parts.size() - 1));
    }

    private boolean isFixed() {
        return (name.equals("tuple") || name.equals("record")) && !parts.isEmpty() && !repeats;
    }
}
