package levelgrader;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Turns the grader's plain values into the types that a method declares. */
final class Arguments {
    private static final Object[] NONE = {};
    private static final Map<Class<?>, Class<?>> BOXES = Map.of(
            boolean.class, Boolean.class, char.class, Character.class, byte.class, Byte.class,
            short.class, Short.class, int.class, Integer.class, long.class, Long.class,
            float.class, Float.class, double.class, Double.class);

    private final Map<String, Object> bound;

    private Arguments(Map<String, Object> bound) {
        this.bound = bound;
    }

    /** Throws IllegalArgumentException for a value that its parameter cannot hold. */
    static Object[] convert(List<?> values, Executable target, Map<String, Object> bound) {
        if (values.isEmpty()) {
            return NONE;
        }
        Arguments arguments = new Arguments(bound);
        Type[] types = target.getGenericParameterTypes();
        Object[] converted = new Object[values.size()];
        for (int i = 0; i < converted.length; i++) {
            converted[i] = arguments.convert(values.get(i), types[i]);
        }
        return converted;
    }

    static Object lookUp(Map<String, Object> bound, String name) {
        Object value = bound.get(name);
        if (value == null && !bound.containsKey(name)) {
            throw new IllegalStateException(name + " has no value, since an earlier call failed");
        }
        return value;
    }

    private Object convert(Object value, Type type) {
        Class<?> raw = erase(type);
        Class<?> boxed = raw.isPrimitive() ? BOXES.get(raw) : raw;
        Object converted = value;
        if (value instanceof List) {
            converted = sequence((List<?>) value, type, raw);
        } else if (value instanceof Map) {
            Map<?, ?> fields = (Map<?, ?>) value;
            converted = fields.containsKey("ref")
                    ? lookUp(bound, (String) fields.get("ref"))
                    : map((List<?>) fields.get("map"), type, raw);
        }
        if (converted instanceof Number && !(value instanceof Map && boxed.isInstance(converted))) {
            converted = number((Number) converted, boxed);
        } else if (boxed == Character.class && value instanceof String) {
            converted = ((String) value).length() == 1 ? ((String) value).charAt(0) : value;
        }
        if (converted == null ? raw.isPrimitive() : !boxed.isInstance(converted)) {
            throw new IllegalArgumentException("a parameter of type " + raw.getSimpleName()
                    + " cannot take " + Results.describe(converted));
        }
        return converted;
    }

    /** Never loses a digit of a whole number. One that does not fit comes back as it is. */
    private static Object number(Number number, Class<?> type) {
        if (type == Double.class) {
            return number.doubleValue();
        } else if (type == Float.class) {
            return number.floatValue();
        } else if (number instanceof Long || number instanceof Integer) {
            long whole = number.longValue();
            if (type == Long.class) {
                return whole;
            } else if (type == Short.class && whole == (short) whole) {
                return (short) whole;
            } else if (type == Byte.class && whole == (byte) whole) {
                return (byte) whole;
            } else if (type.isAssignableFrom(Integer.class) && whole == (int) whole) {
                return (int) whole;
            } else if (type == BigInteger.class) {
                return BigInteger.valueOf(whole);
            }
        }
        return type == BigDecimal.class ? new BigDecimal(number.toString()) : number;
    }

    private Object sequence(List<?> items, Type type, Class<?> raw) {
        if (raw.isArray()) {
            Type component = type instanceof GenericArrayType
                    ? ((GenericArrayType) type).getGenericComponentType()
                    : raw.getComponentType();
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, convert(items.get(i), component));
            }
            return array;
        }
        Collection<Object> collection = emptyCollection(raw);
        for (Object item : items) {
            collection.add(convert(item, typeArgument(type, 0)));
        }
        return collection;
    }

    private static Collection<Object> emptyCollection(Class<?> type) {
        for (Collection<Object> empty : List.<Collection<Object>>of(new ArrayList<>(),
                new LinkedList<>(), new LinkedHashSet<>(), new TreeSet<>(), new ArrayDeque<>())) {
            if (type.isInstance(empty)) {
                return empty;
            }
        }
        return new ArrayList<>();
    }

    private Object map(List<?> pairs, Type type, Class<?> raw) {
        Map<Object, Object> map =
                raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
        for (Object each : pairs) {
            List<?> pair = (List<?>) each;
            map.put(convert(pair.get(0), typeArgument(type, 0)),
                    convert(pair.get(1), typeArgument(type, 1)));
        }
        return map;
    }

    private static Type typeArgument(Type type, int index) {
        if (!(type instanceof ParameterizedType)) {
            return Object.class;
        }
        Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
        Type argument = index < arguments.length ? arguments[index] : Object.class;
        return argument instanceof WildcardType
                ? ((WildcardType) argument).getUpperBounds()[0]
                : argument;
    }

    private static Class<?> erase(Type type) {
        if (type instanceof Class) {
            return (Class<?>) type;
        } else if (type instanceof ParameterizedType) {
            return erase(((ParameterizedType) type).getRawType());
        } else if (type instanceof GenericArrayType) {
            Class<?> component = erase(((GenericArrayType) type).getGenericComponentType());
            return Array.newInstance(component, 0).getClass();
        }
        return erase(((TypeVariable<?>) type).getBounds()[0]);
    }
}
