package levelgrader;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One of the GIVEN_FUNCTIONS of model/types.py, as whatever interface a parameter asks for. */
final class Functions implements InvocationHandler {
    private final String name;
    private final Type type;

    private Functions(String name, Type type) {
        this.name = name;
        this.type = type;
    }

    static Object as(String name, Type type) {
        Functions given = new Functions(name, type);
        Class<?> raw = Arguments.erase(type);
        // The usual four need no proxy, whose default methods work only from JDK 16 on.
        if (raw == Comparator.class) {
            return (Comparator<Object>) (a, b) -> (Integer) given.call(int.class, a, b);
        } else if (raw == Predicate.class) {
            return (Predicate<Object>) a -> (Boolean) given.call(boolean.class, a);
        } else if (raw.isAssignableFrom(UnaryOperator.class)) {
            Type result = Arguments.typeArgument(type, raw == Function.class ? 1 : 0);
            return (UnaryOperator<Object>) a -> given.call(result, a);
        } else if (raw.isAssignableFrom(BinaryOperator.class)) {
            Type result = Arguments.typeArgument(type, raw == BinaryOperator.class ? 0 : 2);
            return (BinaryOperator<Object>) (a, b) -> given.call(result, a, b);
        }
        return Proxy.newProxyInstance(raw.getClassLoader(), new Class<?>[] {raw}, given);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
        try {
            if (method.isDefault()) {
                return InvocationHandler.class
                        .getMethod("invokeDefault", Object.class, Method.class, Object[].class)
                        .invoke(null, proxy, method, args);
            } else if (method.getDeclaringClass() == Object.class) {
                return method.getName().equals("equals") ? proxy == args[0] : method.invoke(name);
            }
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
        Type result = method.getGenericReturnType();
        int place = Arrays.asList(Arguments.erase(type).getTypeParameters()).indexOf(result);
        boolean isKnown = place >= 0 && type instanceof ParameterizedType;
        return call(isKnown ? Arguments.typeArgument(type, place) : result, args);
    }

    private Object call(Type result, Object... args) {
        Object value = apply(args[0], args[args.length - 1]);
        return value instanceof Number
                ? Arguments.number((Number) value, Arguments.erase(result))
                : value;
    }

    @SuppressWarnings("unchecked")
    private Object apply(Object a, Object b) {
        switch (name) {
            case "identity": return a;
            case "always": return true;
            case "never": return false;
            case "length": return a.toString().length();
            case "upper":
                return a instanceof Character
                        ? (Object) Character.toUpperCase((Character) a)
                        : a.toString().toUpperCase(Locale.ROOT);
            case "ascending": return Integer.signum(((Comparable<Object>) a).compareTo(b));
            case "descending": return Integer.signum(((Comparable<Object>) b).compareTo(a));
            case "is_even": return ((Number) a).longValue() % 2 == 0;
            case "is_odd": return ((Number) a).longValue() % 2 != 0;
            case "is_positive": return ((Number) a).doubleValue() > 0;
            case "negate": return compute('-', 0, a);
            case "increment": return compute('+', a, 1);
            case "double": return compute('*', a, 2);
            case "square": return compute('*', a, a);
            case "add": return compute('+', a, b);
            case "subtract": return compute('-', a, b);
            case "multiply": return compute('*', a, b);
            default: throw new IllegalArgumentException("there is no given function " + name);
        }
    }

    private static Object compute(char operator, Object a, Object b) {
        if (a instanceof Double || b instanceof Double) {
            double x = ((Number) a).doubleValue();
            double y = ((Number) b).doubleValue();
            return operator == '+' ? x + y : operator == '-' ? x - y : x * y;
        }
        long x = ((Number) a).longValue();
        long y = ((Number) b).longValue();
        return operator == '+' ? x + y : operator == '-' ? x - y : x * y;
    }
}
