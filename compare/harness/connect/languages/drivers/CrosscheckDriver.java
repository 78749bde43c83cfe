import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.*;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;

/**
 * Makes one call into a Java solver: java CrosscheckDriver ORDER VALUES.
 *
 * <p>ORDER holds the package, and then the steps, with values as source.as_tokens writes them. What
 * came of the call goes to VALUES, as JSON. It has no lambdas, which would slow every start.
 */
public class CrosscheckDriver {
    private static final int MOST_ITEMS = 100000;
    private static StringTokenizer order;
    private static String prefix;
    private static Object it;
    /** The part of the instance that may hold the answer afterwards. */
    private static Object main;
    private static final Map<String, Object> values = new LinkedHashMap<>();
    private static Class<?> lastClass;

    public static void main(String[] files) throws Exception {
        order = new StringTokenizer(new String(Files.readAllBytes(Paths.get(files[0]))));
        prefix = order.nextToken().replace("-", "");
        int code = 0;
        long began = System.nanoTime();
        try {
            for (int steps = number(); steps > 0; steps--) step();
        } catch (InvocationTargetException thrown) {
            Throwable error = thrown.getCause();
            error.printStackTrace();
            if (isDeliberate(error)) values.put("raised", error.getClass().getSimpleName());
            code = 1;
        }
        values.put("seconds", (System.nanoTime() - began) / 1e9);
        if (it != null) values.put("object", fields(it.getClass(), it));
        values.put("global", fields(lastClass, null));
        try (OutputStream out = new FileOutputStream(files[1])) {
            out.write(json(values, 0).getBytes("UTF-8"));
        }
        System.out.flush();
        System.exit(code);
    }

    private static void step() throws Exception {
        String target = order.nextToken(), function = order.nextToken();
        Object[] given = new Object[number()];
        for (int at = 0; at < given.length; at++) given[at] = read();
        if (function.equals("-")) {
            Field field = ownerOf(target).getDeclaredField(last(target));
            field.setAccessible(true);
            field.set(it, convert(given[0], field.getGenericType()));
        } else if (target.equals("it")) {
            it = invoke(named(function).getDeclaredConstructors(), null, given);
        } else {
            values.put("returned", invoke(ownerOf(function).getDeclaredMethods(), last(function), given));
        }
    }

    /** Calls the first of the overloads that the arguments fit. */
    private static Object invoke(Executable[] all, String name, Object[] given) throws Exception {
        for (Executable one : all) {
            Type[] types = one.getGenericParameterTypes();
            if (types.length != given.length || (name != null && !one.getName().equals(name))) continue;
            Object[] arguments = new Object[given.length];
            try {
                for (int at = 0; at < given.length; at++) arguments[at] = convert(given[at], types[at]);
            } catch (ClassCastException | IllegalArgumentException misfit) {
                continue;
            }
            for (int at = 0; at < given.length; at++) {
                if (given[at] == main) values.putIfAbsent("argument", arguments[at]);
            }
            one.setAccessible(true);
            if (name == null) return ((Constructor<?>) one).newInstance(arguments);
            return ((Method) one).invoke(it, arguments);
        }
        throw new NoSuchMethodException(name == null ? "no constructor fits" : name);
    }

    private static Class<?> ownerOf(String member) throws Exception {
        String owner = member.substring(0, member.lastIndexOf('.'));
        return owner.equals("it") ? it.getClass() : named(owner);
    }

    private static Class<?> named(String name) throws Exception {
        return lastClass = Class.forName(prefix.concat(name.replace('.', '$')));
    }

    private static String last(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static int number() {
        return Integer.parseInt(order.nextToken());
    }

    private static Object read() {
        String word = order.nextToken();
        if (word.equals("it")) return it;
        if (word.equals("main")) return main = read();
        if (!word.equals("L") && !word.equals("S")) return Integer.valueOf(word);
        List<Object> items = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int left = number(); left > 0; left--) {
            if (word.equals("L")) items.add(read());
            else text.appendCodePoint(number());
        }
        return word.equals("L") ? items : text.toString();
    }

    private static Object convert(Object value, Type type) {
        if (type instanceof ParameterizedType) {
            ParameterizedType generic = (ParameterizedType) type;
            boolean isSet = Set.class.isAssignableFrom((Class<?>) generic.getRawType());
            Collection<Object> items = isSet ? new LinkedHashSet<>() : new ArrayList<>();
            for (Object item : (List<?>) value) items.add(convert(item, generic.getActualTypeArguments()[0]));
            return items;
        }
        Class<?> kind = (Class<?>) type;
        if (kind == char[].class && value instanceof String) return ((String) value).toCharArray();
        if (kind.isArray()) {
            List<?> items = (List<?>) value;
            Object array = Array.newInstance(kind.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) Array.set(array, at, convert(items.get(at), kind.getComponentType()));
            return array;
        }
        if (kind == char.class || kind == Character.class) return ((String) value).charAt(0);
        if (kind == byte.class) return ((Integer) value).byteValue();
        if (kind == short.class) return ((Integer) value).shortValue();
        return kind.isPrimitive() ? (Integer) value : kind.cast(value);
    }

    /** Whether a `throw` in the solver's own code threw it, and not the machine or a library. */
    private static boolean isDeliberate(Throwable error) {
        boolean isMachines = error instanceof Error || error instanceof NullPointerException
            || error instanceof IndexOutOfBoundsException || error instanceof ArithmeticException
            || error instanceof ClassCastException || error instanceof NegativeArraySizeException
            || error instanceof UnsupportedOperationException;
        StackTraceElement[] trace = error.getStackTrace();
        return !isMachines && trace.length > 0 && !trace[0].getClassName().startsWith("java.");
    }

    /** Those of an object, or without one the static ones. Large ones are a search's memory. */
    private static Map<String, Object> fields(Class<?> kind, Object owner) throws Exception {
        Map<String, Object> found = new LinkedHashMap<>();
        if (kind == null || kind.getName().startsWith("java.")) return found;
        for (Field field : kind.getDeclaredFields()) {
            if (field.isSynthetic() || Modifier.isStatic(field.getModifiers()) != (owner == null)) continue;
            field.setAccessible(true);
            Object value = field.get(owner);
            if (!(value instanceof Map || value instanceof Set || value instanceof PriorityQueue)) {
                found.put(field.getName(), value);
            }
        }
        return found;
    }

    private static String json(Object value, int depth) throws Exception {
        if (value == null || value instanceof Boolean || value instanceof Number) return String.valueOf(value);
        StringJoiner joined = new StringJoiner(",", value instanceof Map ? "{" : "[", value instanceof Map ? "}" : "]");
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                joined.add(quoted(entry.getKey()).concat(":").concat(json(entry.getValue(), depth)));
            }
        } else if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            for (int at = 0; at < length && length < MOST_ITEMS; at++) joined.add(json(Array.get(value, at), depth));
        } else if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) joined.add(json(item, depth));
        } else if (value.getClass().getMethod("toString").getDeclaringClass() != Object.class) {
            return quoted(value);
        } else {
            return depth > 1 ? "null" : json(fields(value.getClass(), value), depth + 1);
        }
        return joined.toString();
    }

    private static String quoted(Object value) {
        StringBuilder text = new StringBuilder("\"");
        for (char letter : value.toString().toCharArray()) {
            if (letter >= ' ' && letter != '"' && letter != '\\') text.append(letter);
            else text.append("\\u").append(Integer.toHexString(0x10000 | letter).substring(1));
        }
        return text.append('"').toString();
    }
}
