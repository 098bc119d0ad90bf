package levelgrader;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns what a call returned or threw into a reply. It calls no toString or equals of theirs. */
final class Results {
    private static final int DEEPEST = 50;
    private static final int MOST_BITS = 13_000; // Python refuses numbers of over 4,300 digits.
    private static final int LONGEST_MESSAGE = 2000;

    private long room;

    private Results(long room) {
        this.room = room;
    }

    static Object returned(Object value, long limit) {
        if (value == null || value instanceof Integer || value instanceof Boolean) {
            return value;
        }
        if (value instanceof String) {
            int length = ((String) value).length();
            return length <= limit
                    ? value
                    : opaque(String.format(Locale.ROOT, "text of %,d characters", length));
        }
        try {
            return new Results(limit).plain(value, 0);
        } catch (NotPlain reason) {
            return opaque(describe(value) + reason.getMessage());
        } catch (RuntimeException | StackOverflowError misbehaving) {
            return opaque(describe(value) + " that cannot be read");
        }
    }

    static Object thrown(Throwable thrown, Code code) {
        List<Object> types = new ArrayList<>();
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
            if (!type.isAnonymousClass()) {
                types.add(type.getSimpleName());
            }
        }
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put("raised", types);
        try {
            Throwable origin = thrown;
            String message = thrown.getMessage();
            if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
                origin = thrown.getCause();
                String detail = origin.getMessage();
                message = "a static field or block threw " + origin.getClass().getSimpleName()
                        + (detail == null ? "" : ": " + detail);
            }
            if (message != null) {
                int length = Math.min(message.length(), LONGEST_MESSAGE);
                reply.put("message", message.substring(0, length));
            }
            reply.put("at", code.place(origin.getStackTrace()));
        } catch (RuntimeException | Error misbehaving) {
            // Its class is all that can be told.
        }
        return reply;
    }

    static String describe(Object value) {
        if (value == null) {
            return "null";
        }
        if (value instanceof Enum) {
            Enum<?> constant = (Enum<?>) value;
            return constant.getDeclaringClass().getSimpleName() + "." + constant.name();
        }
        Class<?> type = value.getClass();
        if (type.isArray()) {
            return "an array of " + type.getComponentType().getSimpleName();
        }
        return type.isAnonymousClass() || type.isSynthetic()
                ? "an object of an unnamed class"
                : "an object of class " + type.getSimpleName();
    }

    private static Object opaque(String description) {
        return Map.of("opaque", description);
    }

    private Object plain(Object value, int depth) throws NotPlain {
        Object scalar = value == null ? null : scalar(value);
        room -= scalar instanceof String ? ((String) scalar).length() + 2 : 2;
        if (room < 0 || depth > DEEPEST) {
            throw new NotPlain(" that is too large or holds itself");
        }
        if (value == null || scalar != null) {
            return scalar;
        }
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                items.add(plain(Array.get(value, i), depth + 1));
            }
        } else if (value instanceof Collection) {
            for (Object item : (Collection<?>) value) {
                items.add(plain(item, depth + 1));
            }
            if (value instanceof Set) {
                items.sort(new Ascending());
            }
        } else if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                Object key = plain(entry.getKey(), depth + 1);
                items.add(Arrays.asList(key, plain(entry.getValue(), depth + 1)));
            }
            return Map.of("map", items);
        } else {
            throw new NotPlain(depth == 0 ? "" : " that holds " + describe(value));
        }
        return items;
    }

    /** The value as JSON holds it, or null. Exact classes only: a subclass could claim anything. */
    private static Object scalar(Object value) {
        Class<?> type = value.getClass();
        if (type == String.class || type == Boolean.class || type == Double.class
                || type == Integer.class || type == Long.class
                || type == Short.class || type == Byte.class) {
            return value;
        } else if (type == Character.class || type == StringBuilder.class) {
            return value.toString();
        } else if (type == Float.class) {
            return Double.valueOf(value.toString()); // So that 0.1f is 0.1.
        } else if (type == BigDecimal.class) {
            return ((BigDecimal) value).doubleValue();
        }
        return type == BigInteger.class && ((BigInteger) value).bitLength() < MOST_BITS
                ? value
                : null;
    }

    private static String text(Object plain) {
        return plain instanceof String ? (String) plain : Json.write(plain);
    }

    /** Numbers by value, then everything else by its text. */
    private static final class Ascending implements Comparator<Object> {
        @Override
        public int compare(Object a, Object b) {
            if (a instanceof Number && b instanceof Number) {
                return Double.compare(((Number) a).doubleValue(), ((Number) b).doubleValue());
            }
            if (a instanceof Number || b instanceof Number) {
                return a instanceof Number ? -1 : 1;
            }
            return text(a).compareTo(text(b));
        }
    }

    private static final class NotPlain extends Exception {
        private static final long serialVersionUID = 1;

        NotPlain(String remark) {
            super(remark, null, false, false);
        }
    }
}
