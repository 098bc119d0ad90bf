package levelgrader;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.BaseStream;

/** Turns what a call returned or threw into a reply. It calls no toString or equals of theirs. */
final class Results {
    private static final int DEEPEST = 50;
    private static final int MOST_BITS = 13_000; // Python refuses numbers of over 4,300 digits.
    static final int MOST_ITERATED = 200;
    private static final int LONGEST_MESSAGE = 2000;

    private long room;

    private Results(long room) {
        this.room = room;
    }

    /** What an iterator or an accessor of theirs throws counts as thrown by the call. */
    static Object returned(Object value, Declared declared, long limit)
            throws ReflectiveOperationException {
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
            return new Results(limit).plain(value, declared, 0);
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

    static Object opaque(String description) {
        return Map.of("opaque", description);
    }

    static boolean isOpaque(Object reply) {
        return reply instanceof Map && ((Map<?, ?>) reply).containsKey("opaque");
    }

    /** What an Optional holds, or null, where the type allows null. */
    static Object unwrapped(Object value, Declared declared) {
        if (value == null || !declared.has("null")) {
            return value;
        } else if (value instanceof OptionalInt) {
            return ((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null;
        } else if (value instanceof OptionalLong) {
            return ((OptionalLong) value).isPresent() ? ((OptionalLong) value).getAsLong() : null;
        } else if (value instanceof OptionalDouble) {
            OptionalDouble number = (OptionalDouble) value;
            return number.isPresent() ? number.getAsDouble() : null;
        }
        return value instanceof Optional ? ((Optional<?>) value).orElse(null) : value;
    }

    private Object plain(Object wrapped, Declared declared, int depth)
            throws NotPlain, ReflectiveOperationException {
        Object value = unwrapped(wrapped, declared);
        Object scalar = value instanceof Enum && declared.has("enum")
                ? ((Enum<?>) value).name()
                : value == null ? null : scalar(value);
        room -= scalar instanceof String ? ((String) scalar).length() + 2 : 2;
        if (room < 0 || depth > DEEPEST) {
            throw new NotPlain(" that is too large or holds itself");
        }
        if (value == null || scalar != null) {
            return scalar;
        }
        List<Object> items = new ArrayList<>();
        if (value instanceof Map) {
            Declared map = declared.forMap();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                Object key = plain(entry.getKey(), map.part(0), depth + 1);
                items.add(Arrays.asList(key, plain(entry.getValue(), map.part(1), depth + 1)));
            }
            if (value.getClass().getName().startsWith("java.util.ImmutableCollections")) {
                items.sort(new Ascending()); // Map.of has another order in every JVM.
            }
            return Map.of("map", items);
        }
        List<Object> held = held(value, declared);
        if (held == null) {
            throw new NotPlain(depth == 0 ? "" : " that holds " + describe(value));
        }
        Declared list = declared.forList(held.size());
        for (int i = 0; i < held.size(); i++) {
            items.add(plain(held.get(i), list.part(i), depth + 1));
        }
        if (value instanceof Set && !list.name.equals("iterator")) {
            items.sort(new Ascending());
        }
        return items;
    }

    /** The items or fields of a value that can be read as a list, or null. */
    private List<Object> held(Object value, Declared declared)
            throws ReflectiveOperationException {
        for (Declared option : declared.options()) {
            if (option.name.equals("record") && Records.isOwn(value.getClass())) {
                List<Object> fields = Records.read(value, option.words);
                if (fields != null) {
                    return fields;
                }
            }
        }
        // One more than there is room for, so that an endless one is found to be too large.
        long most = declared.has("iterator") ? MOST_ITERATED : room / 2 + 1;
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Math.min(most, Array.getLength(value)); i++) {
                items.add(Array.get(value, i));
            }
        } else if (declared.has("iterator")) {
            try {
                return iterated(value, most);
            } catch (RuntimeException | StackOverflowError thrown) {
                throw new InvocationTargetException(thrown);
            }
        } else if (value instanceof Collection
                || value instanceof Iterable && (declared.has("list") || declared.has("set"))) {
            return iterated(value, most);
        } else if (declared.has("tuple") && value instanceof Map.Entry) {
            items.add(((Map.Entry<?, ?>) value).getKey());
            items.add(((Map.Entry<?, ?>) value).getValue());
        } else {
            boolean isPair = declared.has("tuple") && Records.isOwn(value.getClass());
            return isPair ? Records.readAll(value) : null;
        }
        return items;
    }

    static List<Object> iterated(Object value, long most) {
        Object source = value instanceof Iterator ? value
                : value instanceof Iterable ? ((Iterable<?>) value).iterator()
                : value instanceof BaseStream ? ((BaseStream<?, ?>) value).iterator() : null;
        if (source == null) {
            return null;
        }
        List<Object> items = new ArrayList<>();
        for (Iterator<?> each = (Iterator<?>) source; items.size() < most && each.hasNext(); ) {
            items.add(each.next());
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
