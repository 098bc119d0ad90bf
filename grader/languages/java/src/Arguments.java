package levelgrader;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the grader's plain values into the types that a method declares. */
final class Arguments {
    private static final Object[] NONE = {};
    private static final Map<Class<?>, Class<?>> BOXES = Map.of(
            boolean.class, Boolean.class, char.class, Character.class, byte.class, Byte.class,
            short.class, Short.class, int.class, Integer.class, long.class, Long.class,
            float.class, Float.class, double.class, Double.class);

    private final Map<String, Object> bound;
    private final ClassLoader loader;

    private Arguments(Map<String, Object> bound, ClassLoader loader) {
        this.bound = bound;
        this.loader = loader;
    }

    /** Throws IllegalArgumentException for a value that its parameter cannot hold. */
    static Object[] convert(List<?> values, Executable target, List<Declared> declared,
            Map<String, Object> bound, ClassLoader loader) throws ReflectiveOperationException {
        if (values.isEmpty()) {
            return NONE;
        }
        Arguments arguments = new Arguments(bound, loader);
        Type[] types = target.getGenericParameterTypes();
        Object[] converted = new Object[values.size()];
        for (int i = 0; i < converted.length; i++) {
            converted[i] = arguments.convert(values.get(i), types[i], declared.get(i));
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

    /** A type variable says nothing of what it stands for, so the declared type decides. */
    private Object convert(Object value, Type type, Declared declared)
            throws ReflectiveOperationException {
        Class<?> raw = erase(type);
        Class<?> boxed = raw.isPrimitive() ? BOXES.get(raw) : raw;
        Object converted = value;
        if (isOptional(raw) && declared.has("null")) {
            converted = optional(value, type, declared);
        } else if (value instanceof List) {
            List<?> items = (List<?>) value;
            converted = sequence(items, type, declared.forList(items.size()));
        } else if (value instanceof Map) {
            Map<?, ?> fields = (Map<?, ?>) value;
            converted = fields.containsKey("ref")
                    ? lookUp(bound, (String) fields.get("ref"))
                    : map((List<?>) fields.get("map"), type, declared.forMap());
        } else if (value instanceof String) {
            converted = text((String) value, type, declared.forText((String) value));
        }
        if (converted instanceof Number && !(value instanceof Map && boxed.isInstance(converted))) {
            boolean isFloat = declared.has("float") && !declared.has("int") && !declared.has("any");
            converted = number((Number) converted,
                    isFloat && boxed.isAssignableFrom(Double.class) ? Double.class : boxed);
        }
        if (converted == null ? raw.isPrimitive() : !boxed.isInstance(converted)) {
            throw new IllegalArgumentException("a parameter of type " + raw.getSimpleName()
                    + " cannot take " + Results.describe(converted));
        }
        return converted;
    }

    private static boolean isOptional(Class<?> type) {
        return type.getName().startsWith("java.util.Optional");
    }

    private Object optional(Object value, Type type, Declared declared)
            throws ReflectiveOperationException {
        if (type == OptionalInt.class) {
            return value == null ? OptionalInt.empty()
                    : OptionalInt.of((int) convert(value, int.class, declared));
        } else if (type == OptionalLong.class) {
            return value == null ? OptionalLong.empty()
                    : OptionalLong.of((long) convert(value, long.class, declared));
        } else if (type == OptionalDouble.class) {
            return value == null ? OptionalDouble.empty()
                    : OptionalDouble.of((double) convert(value, double.class, declared));
        }
        return Optional.ofNullable(convert(value, typeArgument(type, 0), declared));
    }

    private Object text(String text, Type type, Declared declared) throws ClassNotFoundException {
        Class<?> raw = erase(type);
        boolean isChar = raw == char.class || raw == Character.class
                || declared.name.equals("char") && raw.isAssignableFrom(Character.class);
        if (isChar && text.length() == 1) {
            return text.charAt(0);
        } else if (declared.name.equals("function")) {
            return Functions.as(text, type);
        } else if (!declared.name.equals("enum") || raw == String.class) {
            return text;
        }
        Class<?> holder = raw.isEnum() ? raw : loader.loadClass(declared.label);
        for (Object constant : holder.isEnum() ? holder.getEnumConstants() : NONE) {
            if (((Enum<?>) constant).name().equals(text)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(holder.getSimpleName() + " has no constant " + text);
    }

    /** Never loses a digit of a whole number. One that does not fit comes back as it is. */
    static Object number(Number number, Class<?> wanted) {
        Class<?> type = wanted.isPrimitive() ? BOXES.getOrDefault(wanted, wanted) : wanted;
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

    private Object sequence(List<?> items, Type type, Declared declared)
            throws ReflectiveOperationException {
        Class<?> raw = erase(type);
        if (raw.isArray()) {
            Type component = type instanceof GenericArrayType
                    ? ((GenericArrayType) type).getGenericComponentType()
                    : raw.getComponentType();
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, convert(items.get(i), component, declared.part(i)));
            }
            return array;
        } else if (declared.name.equals("record")) {
            boolean isOwn = Records.isOwn(raw) && !raw.isInterface();
            return record(items, type, isOwn ? raw : loader.loadClass(declared.label), declared);
        } else if (declared.name.equals("tuple") && Records.isOwn(raw)) {
            return record(items, type, raw, declared);
        } else if (raw == Map.Entry.class && items.size() == 2) {
            return new AbstractMap.SimpleEntry<>(
                    convert(items.get(0), typeArgument(type, 0), declared.part(0)),
                    convert(items.get(1), typeArgument(type, 1), declared.part(1)));
        }
        boolean isSet = declared.name.equals("set") && raw.isAssignableFrom(LinkedHashSet.class);
        Collection<Object> collection = isSet ? new LinkedHashSet<>() : emptyCollection(raw);
        for (int i = 0; i < items.size(); i++) {
            collection.add(convert(items.get(i), typeArgument(type, 0), declared.part(i)));
        }
        if (raw == IntStream.class) {
            return collection.stream().mapToInt(Integer.class::cast);
        }
        return raw == Iterator.class ? collection.iterator()
                : raw == Stream.class ? collection.stream() : collection;
    }

    /** Made by the constructor that takes the fields in order. */
    private Object record(List<?> items, Type type, Class<?> made, Declared declared)
            throws ReflectiveOperationException {
        String why = "it has no constructor with " + items.size() + " parameters";
        for (Constructor<?> constructor : made.getDeclaredConstructors()) {
            Type[] params = constructor.getGenericParameterTypes();
            if (params.length != items.size() || constructor.isSynthetic()) {
                continue;
            }
            Object[] fields = new Object[params.length];
            try {
                for (int i = 0; i < fields.length; i++) {
                    int variable = List.of(made.getTypeParameters()).indexOf(params[i]);
                    Type param = variable < 0 ? params[i] : typeArgument(type, variable);
                    fields[i] = convert(items.get(i), param, declared.part(i));
                }
            } catch (IllegalArgumentException mismatch) {
                why = mismatch.getMessage();
                continue;
            }
            constructor.trySetAccessible();
            return constructor.newInstance(fields);
        }
        throw new IllegalArgumentException("no " + made.getSimpleName() + " can be made: " + why);
    }

    private static Collection<Object> emptyCollection(Class<?> type) {
        for (Collection<Object> empty : List.<Collection<Object>>of(new ArrayList<>(),
                new LinkedList<>(), new LinkedHashSet<>(), new TreeSet<>(), new ArrayDeque<>(),
                new Stack<>(), new PriorityQueue<>())) {
            if (type.isInstance(empty)) {
                return empty;
            }
        }
        return new ArrayList<>();
    }

    private Object map(List<?> pairs, Type type, Declared declared)
            throws ReflectiveOperationException {
        Class<?> raw = erase(type);
        Map<Object, Object> map =
                raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
        for (Object each : pairs) {
            List<?> pair = (List<?>) each;
            map.put(convert(pair.get(0), typeArgument(type, 0), declared.part(0)),
                    convert(pair.get(1), typeArgument(type, 1), declared.part(1)));
        }
        return map;
    }

    static Type typeArgument(Type type, int index) {
        if (!(type instanceof ParameterizedType)) {
            return Object.class;
        }
        Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
        Type argument = index < arguments.length ? arguments[index] : Object.class;
        return argument instanceof WildcardType
                ? ((WildcardType) argument).getUpperBounds()[0]
                : argument;
    }

    static Class<?> erase(Type type) {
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
