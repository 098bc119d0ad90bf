package levelgrader;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A picture of a class's first static state, which saves running its initialisers again. */
final class Statics {
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            String.class, Boolean.class, Character.class, Byte.class, Short.class,
            Integer.class, Long.class, Float.class, Double.class,
            BigInteger.class, BigDecimal.class, Pattern.class);
    /** Their elements are all the state that they have. A view or a heap may hide more. */
    private static final Set<Class<?>> TRANSPARENT = Set.of(
            ArrayList.class, LinkedList.class, ArrayDeque.class, Arrays.asList().getClass(),
            HashMap.class, LinkedHashMap.class, TreeMap.class,
            HashSet.class, LinkedHashSet.class, TreeSet.class);
    private static final int PART_BYTES = 64;

    private final ClassLoader own;
    private final List<Part> parts = new ArrayList<>();
    private final ArrayDeque<Object> unseen = new ArrayDeque<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    /** The picture lies in the submission's heap, so it takes only a small share. */
    private long bytesLeft = Runtime.getRuntime().maxMemory() / 8;
    private boolean whole = true;

    /** The class must be initialised already: reading its fields would run its code. */
    Statics(Class<?> type) {
        own = type.getClassLoader();
        try {
            for (Field field : variables(type)) {
                addField(field, null);
            }
            while (whole && !unseen.isEmpty()) {
                addContents(unseen.remove());
            }
        } catch (IllegalAccessException | RuntimeException | OutOfMemoryError hidden) {
            whole = false;
        }
        if (!whole) {
            parts.clear();
        }
        unseen.clear();
        seen.clear();
    }

    /** Whether the class can hold no static state at all. */
    static boolean hasNone(Class<?> type) {
        if (Enum.class.isAssignableFrom(type)) {
            for (Field field : type.getDeclaredFields()) {
                if (!isConstant(field)) {
                    return false;
                }
            }
        }
        return variables(type).isEmpty();
    }

    /** Whether all is as it was. With `undo`, fields and arrays are first set back. */
    boolean isAsNew(boolean undo) {
        try {
            for (Part part : parts) {
                if (!part.isUnchanged() && !(undo && part.undo())) {
                    return false;
                }
            }
        } catch (IllegalAccessException | RuntimeException hidden) {
            return false;
        }
        return whole;
    }

    private static List<Field> variables(Class<?> type) {
        List<Field> variables = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !isConstant(field)) {
                variables.add(field);
            }
        }
        return variables;
    }

    /** The compiler's own fields never change, and an enum's state is judged with its class. */
    private static boolean isConstant(Field field) {
        Class<?> type = field.getType();
        boolean immutable = type.isPrimitive() || type.isEnum() || IMMUTABLE.contains(type);
        return field.isSynthetic() || immutable && Modifier.isFinal(field.getModifiers());
    }

    private boolean fits(long bytes) {
        bytesLeft -= bytes;
        whole &= bytesLeft >= 0;
        return whole;
    }

    private void reach(Object value) {
        if (value != null && !(value instanceof Enum) && !IMMUTABLE.contains(value.getClass())
                && seen.add(value) && fits(PART_BYTES)) {
            unseen.add(value);
        }
    }

    private void addContents(Object value) throws IllegalAccessException {
        Class<?> type = value.getClass();
        if (type.isArray()) {
            addArray(value);
        } else if (type.getClassLoader() == own) {
            for (; type.getClassLoader() == own; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        addField(field, value);
                    }
                }
            }
            whole &= type == Object.class || type.getName().equals("java.lang.Record");
        } else if (type == BitSet.class) {
            addBits((BitSet) value);
        } else if (TRANSPARENT.contains(type)
                || type.getName().startsWith("java.util.ImmutableCollections$")
                || type.getName().startsWith("java.util.Collections$Unmodifiable")) {
            addElements(value);
        } else {
            whole = false;
        }
    }

    // Parts are not lambdas, the first of which costs a new JVM 20 ms.
    private void addField(Field field, Object holder) throws IllegalAccessException {
        field.setAccessible(true);
        Object first = field.get(holder);
        reach(first);
        if (!Modifier.isFinal(field.getModifiers()) && fits(PART_BYTES)) {
            parts.add(new Part() {
                @Override
                public boolean isUnchanged() throws IllegalAccessException {
                    Object now = field.get(holder);
                    return field.getType().isPrimitive() ? first.equals(now) : first == now;
                }

                @Override
                public boolean undo() throws IllegalAccessException {
                    field.set(holder, first);
                    return true;
                }
            });
        }
    }

    private void addArray(Object array) {
        int length = Array.getLength(array);
        boolean narrow = array instanceof boolean[] || array instanceof byte[];
        boolean wide = array instanceof long[] || array instanceof double[];
        if (!fits(length * (narrow ? 1L : wide ? 8L : 4L))) {
            return;
        }
        Object first = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, first, 0, length);
        if (first instanceof Object[]) {
            for (Object element : (Object[]) first) {
                reach(element);
            }
        }
        parts.add(new Part() {
            @Override
            public boolean isUnchanged() {
                return first instanceof Object[]
                        ? holds(Arrays.asList((Object[]) array), (Object[]) first)
                        : Objects.deepEquals(first, array);
            }

            @Override
            public boolean undo() {
                System.arraycopy(first, 0, array, 0, length);
                return true;
            }
        });
    }

    private void addBits(BitSet bits) {
        if (fits(bits.size() / 8)) {
            Object first = bits.clone();
            parts.add(new Part() {
                @Override
                public boolean isUnchanged() {
                    return first.equals(bits);
                }
            });
        }
    }

    private void addElements(Object value) {
        if (value instanceof SortedMap) {
            reach(((SortedMap<?, ?>) value).comparator());
        } else if (value instanceof SortedSet) {
            reach(((SortedSet<?>) value).comparator());
        }
        if (value instanceof Map) {
            addMap((Map<?, ?>) value);
        } else if (!(value instanceof Collection)) {
            whole = false;
        } else if (fits(4L * ((Collection<?>) value).size())) {
            Object[] first = ((Collection<?>) value).toArray();
            for (Object element : first) {
                reach(element);
            }
            parts.add(new Part() {
                @Override
                public boolean isUnchanged() {
                    return holds((Collection<?>) value, first);
                }
            });
        }
    }

    private void addMap(Map<?, ?> map) {
        if (!fits(8L * map.size())) {
            return;
        }
        Object[] keys = map.keySet().toArray();
        Object[] values = map.values().toArray();
        for (int i = 0; i < keys.length; i++) {
            reach(keys[i]);
            reach(values[i]);
        }
        parts.add(new Part() {
            @Override
            public boolean isUnchanged() {
                if (map.size() != keys.length) {
                    return false;
                }
                int i = 0;
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    if (entry.getKey() != keys[i] || entry.getValue() != values[i++]) {
                        return false;
                    }
                }
                return true;
            }
        });
    }

    /** The very same objects, in the same order. */
    private static boolean holds(Collection<?> now, Object[] first) {
        if (now.size() != first.length) {
            return false;
        }
        int i = 0;
        for (Object element : now) {
            if (element != first[i++]) {
                return false;
            }
        }
        return true;
    }

    private interface Part {
        boolean isUnchanged() throws IllegalAccessException;

        /** Returns whether it could. A collection cannot be: its capacity decides its order. */
        default boolean undo() throws IllegalAccessException {
            return false;
        }
    }
}
