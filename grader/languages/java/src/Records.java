package levelgrader;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads the fields of a record, or of a class that is written like one. */
final class Records {
    private Records() {}

    /** By accessor, getter or field, in that order. Null where one of them is missing. */
    static List<Object> read(Object record, List<?> names) throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (Object name : names) {
            String bare = bare((String) name);
            Method getter = getter(record.getClass(), List.of(bare, "get" + bare, "is" + bare));
            Field field = getter == null ? field(record.getClass(), bare) : null;
            if (getter == null && field == null) {
                return null;
            }
            values.add(getter != null ? getter.invoke(record) : field.get(record));
        }
        return values;
    }

    /** In the order of their declaration. Java has no tuples, so a Pair of one's own will do. */
    static List<Object> readAll(Object record) throws IllegalAccessException {
        List<Object> values = new ArrayList<>();
        for (Field field : fields(record.getClass())) {
            values.add(field.get(record));
        }
        return values;
    }

    static boolean isOwn(Class<?> type) {
        return type != null && !type.isArray() && type.getClassLoader() instanceof Code.Loader;
    }

    private static Method getter(Class<?> holder, List<String> names) {
        for (Class<?> type = holder; isOwn(type); type = type.getSuperclass()) {
            for (String name : names) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getParameterCount() == 0 && method.getReturnType() != void.class
                            && bare(method.getName()).equals(name) && method.trySetAccessible()) {
                        return method;
                    }
                }
            }
        }
        return null;
    }

    private static Field field(Class<?> holder, String name) {
        for (Field field : fields(holder)) {
            if (bare(field.getName()).equals(name)) {
                return field;
            }
        }
        return null;
    }

    private static List<Field> fields(Class<?> type) {
        if (!isOwn(type)) {
            return new ArrayList<>();
        }
        List<Field> found = fields(type.getSuperclass());
        for (Field field : type.getDeclaredFields()) {
            boolean isState = !field.isSynthetic() && !Modifier.isStatic(field.getModifiers());
            if (isState && field.trySetAccessible()) {
                found.add(field);
            }
        }
        return found;
    }

    /** The same for first_name and firstName. */
    private static String bare(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
