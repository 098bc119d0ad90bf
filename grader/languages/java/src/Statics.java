package levelgrader;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A picture of a class's static state, which proves that a scenario left it as it was. */
final class Statics {
    private static final int MOST_PARTS = 2000;
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            String.class, Boolean.class, Character.class, Byte.class, Short.class,
            Integer.class, Long.class, Float.class, Double.class);
    /** Their elements are all the state that they have. A view or a queue may hide more. */
    private static final Set<Class<?>> TRANSPARENT = Set.of(
            ArrayList.class, HashMap.class, HashSet.class,
            Arrays.asList().getClass());

    private final List<Field> fields;
    private final List<Object> picture;

    /** The class must be initialised already: reading its fields would run its code. */
    Statics(Class<?> type) {
        fields = variables(type);
        picture = take();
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

    boolean isUnchanged() {
        List<Object> now = take();
        if (picture == null || now == null || now.size() != picture.size()) {
            return false;
        }
        for (int i = 0; i < now.size(); i++) {
            Object before = picture.get(i);
            boolean isValue = before != null && IMMUTABLE.contains(before.getClass());
            if (isValue ? !before.equals(now.get(i)) : before != now.get(i)) {
                return false;
            }
        }
        return true;
    }

    private static List<Field> variables(Class<?> type) {
        List<Field> variables = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !isConstant(field)) {
                field.setAccessible(true);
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

    /** Everything that the fields reach, in order, or null if part of it cannot be seen into. */
    private List<Object> take() {
        List<Object> parts = new ArrayList<>();
        try {
            for (Field field : fields) {
                parts.add(field.get(null));
            }
        } catch (IllegalAccessException hidden) {
            return null;
        }
        for (int i = 0; i < parts.size(); i++) {
            if (!addContents(parts.get(i), parts) || parts.size() > MOST_PARTS) {
                return null;
            }
        }
        return parts;
    }

    private static boolean addContents(Object value, List<Object> parts) {
        if (value == null || value instanceof Enum || IMMUTABLE.contains(value.getClass())) {
            return true;
        }
        Class<?> type = value.getClass();
        if (type.isArray()) {
            for (int i = 0; i < Math.min(Array.getLength(value), MOST_PARTS); i++) {
                parts.add(Array.get(value, i));
            }
        } else if (!TRANSPARENT.contains(type)
                && !type.getName().startsWith("java.util.ImmutableCollections$")) {
            return false;
        } else if (value instanceof Map) {
            parts.add(((Map<?, ?>) value).size());
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                parts.add(entry.getKey());
                parts.add(entry.getValue());
            }
        } else if (value instanceof Collection) {
            parts.add(((Collection<?>) value).size());
            parts.addAll((Collection<?>) value);
        } else {
            return false;
        }
        return true;
    }
}
