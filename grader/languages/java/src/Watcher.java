package levelgrader;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Notes the calls that tests make on a model solution, for {@code grader new}.
 *
 * <p>watcher.py puts calls of it into a copy of the model. It writes lines among TestHost's:
 * {@code {"called": [owner, member, receiver, args, result, thrown]}}. An object of the API is
 * {@code {"ref": number}}, another of the course's {@code {"fields": {...}}}, and what cannot be
 * read {@code {}}.
 */
public final class Watcher {
    private static final int MOST_CALLS = 5000;
    private static final int MOST_ITEMS = 2000;
    private static final int DEEPEST = 12;
    private static final ThreadLocal<Watcher> OUTERMOST = new ThreadLocal<>();
    private static final Watcher INNER = new Watcher();
    private static final Map<Object, Integer> OBJECTS = new IdentityHashMap<>();
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static int calls;

    private Object[] row;
    private int room = MOST_ITEMS;

    private Watcher() {}

    /** Starts a member of the model. Only the outermost call is noted. */
    public static Watcher enter(String owner, String member, Object receiver, Object[] args) {
        if (OUTERMOST.get() != null) {
            return INNER;
        }
        Watcher call = new Watcher();
        OUTERMOST.set(call);
        synchronized (OBJECTS) {
            if (calls++ < MOST_CALLS) {
                Object known = receiver == null ? null : number(receiver);
                call.row = new Object[] {owner, member, known, call.plain(args, 0), null, null};
            }
        }
        return call;
    }

    /** Passes on a result that is an object of the API, so that later calls on it are known. */
    public <T> T returning(T result) {
        if (row != null && result != null) {
            synchronized (OBJECTS) {
                row[4] = number(result);
            }
        }
        return result;
    }

    public void threw(Throwable thrown) {
        if (row != null) {
            row[5] = thrown.getClass().getSimpleName();
        }
    }

    public void leave() {
        if (this != INNER) {
            OUTERMOST.remove();
        }
        if (row == null) {
            return;
        }
        synchronized (OBJECTS) {
            try {
                String line = Json.write(Map.of("called", Arrays.asList(row))) + "\n";
                OUT.write(line.getBytes(StandardCharsets.US_ASCII));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private static Integer number(Object object) {
        OBJECTS.putIfAbsent(object, OBJECTS.size() + 1);
        return OBJECTS.get(object);
    }

    private Object plain(Object value, int depth) {
        room -= value instanceof CharSequence ? 1 + ((CharSequence) value).length() / 8 : 1;
        if (room < 0 || depth > DEEPEST) {
            return Map.of();
        } else if (value == null || value instanceof Boolean) {
            return value;
        } else if (OBJECTS.containsKey(value)) {
            return Map.of("ref", OBJECTS.get(value));
        } else if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        } else if (value instanceof Optional) {
            return plain(((Optional<?>) value).orElse(null), depth);
        } else if (value.getClass().isArray()) {
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < Array.getLength(value) && room >= 0; i++) {
                items.add(plain(Array.get(value, i), depth + 1));
            }
            return items;
        } else if (value.getClass().getModule().isNamed()) {
            return ofTheJdk(value, depth);
        }
        return fields(value, depth);
    }

    private Object ofTheJdk(Object value, int depth) {
        if (value instanceof Collection) {
            return plain(((Collection<?>) value).toArray(), depth);
        } else if (value instanceof Map) {
            List<Object> entries = new ArrayList<>();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                entries.add(plain(new Object[] {entry.getKey(), entry.getValue()}, depth));
            }
            return Map.of("map", entries);
        } else if (value instanceof CharSequence || value instanceof Character) {
            return value.toString();
        }
        return value instanceof Number ? value : Map.of();
    }

    private Object fields(Object value, int depth) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Field field : value.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                try {
                    field.setAccessible(true);
                    fields.put(field.getName(), plain(field.get(value), depth + 1));
                } catch (IllegalAccessException | RuntimeException closed) {
                    return Map.of();
                }
            }
        }
        return Map.of("fields", fields);
    }
}
