<<package>>
import java.io.PrintStream;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** `take` reads the next value that the adapter passed, and `give` gives one back, as JSON. */
public class CrosscheckDriver {
    private static final int MOST_ITEMS = 100000;
    private static StringTokenizer given;
    private static PrintStream back;

    private static void call() throws Throwable {
<<main>>
    }

    public static void main(String[] none) throws Exception {
        given = new StringTokenizer(new String(Files.readAllBytes(Paths.get(System.getenv("CROSSCHECK_TOKENS")))));
        back = new PrintStream(System.getenv("CROSSCHECK_BACK"), "UTF-8");
        long began = System.nanoTime();
        int code = 0;
        try {
            call();
            give("end", null);
        } catch (Throwable error) {
            error.printStackTrace();
            if (isDeliberate(error)) give("raised", error.getClass().getSimpleName());
            code = 1;
        }
        give("seconds", (System.nanoTime() - began) / 1e9);
        back.close();
        System.out.flush();
        System.exit(code);
    }

    @SuppressWarnings("unchecked")
    private static <T> T take(String type) {
        return (T) read(type.replace(" ", ""));
    }

    private static Object read(String type) {
        String word = given.nextToken();
        boolean isText = word.equals("S"), isChar = type.toLowerCase().startsWith("char");
        if (!isText && !word.equals("L")) {
            int number = word.equals("N") ? 0 : Integer.parseInt(word);
            if (isChar) return (char) number;
            if (type.equals("byte")) return (byte) number;
            if (type.equals("short")) return (short) number;
            return type.equals("long") ? (Object) (long) number : (Object) number;
        }
        int count = Integer.parseInt(given.nextToken());
        if (type.endsWith("[]")) {
            String inner = type.substring(0, type.length() - 2);
            Object array = Array.newInstance(classOf(inner), count);
            for (int at = 0; at < count; at++) Array.set(array, at, read(inner));
            return array;
        }
        if (type.endsWith(">")) {
            String outer = type.substring(0, type.indexOf('<'));
            Collection<Object> items = outer.endsWith("Set") ? new LinkedHashSet<>()
                : outer.equals("LinkedList") ? new LinkedList<>() : new ArrayList<>();
            while (count-- > 0) items.add(read(type.substring(outer.length() + 1, type.length() - 1)));
            return items;
        }
        StringBuilder text = new StringBuilder();
        while (count-- > 0) text.appendCodePoint(Integer.parseInt(given.nextToken()));
        return isChar ? (Object) text.charAt(0) : text.toString();
    }

    private static Class<?> classOf(String type) {
        if (type.endsWith("[]")) return Array.newInstance(classOf(type.substring(0, type.length() - 2)), 0).getClass();
        Class<?>[] kinds = {int.class, char.class, byte.class, short.class, long.class, Integer.class, Character.class};
        for (Class<?> kind : kinds) if (kind.getSimpleName().equals(type)) return kind;
        return String.class;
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

    /** Those of an object, or the static ones of a class. Large ones are a search's memory. */
    private static Map<String, Object> fields(Object owner) throws Exception {
        Map<String, Object> found = new LinkedHashMap<>();
        Class<?> kind = owner instanceof Class ? (Class<?>) owner : owner.getClass();
        if (kind.getName().startsWith("java.")) return found;
        for (Field field : kind.getDeclaredFields()) {
            if (field.isSynthetic() || (kind == owner && !Modifier.isStatic(field.getModifiers()))) continue;
            field.setAccessible(true);
            Object value = field.get(owner);
            if (!(value instanceof Map || value instanceof Set || value instanceof PriorityQueue)) {
                found.put(field.getName(), value);
            }
        }
        return found;
    }

    private static void give(String key, Object value) throws Exception {
        back.println(key.concat(" ").concat(json(value, 0)));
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
            return depth > 1 ? "null" : json(fields(value), depth + 1);
        }
        return joined.toString();
    }

    private static String quoted(Object value) {
        StringBuilder text = new StringBuilder("\"");
        for (char letter : value.toString().toCharArray()) {
            if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') text.append(letter);
            else text.append("\\u").append(Integer.toHexString(0x10000 | letter).substring(1));
        }
        return text.append('"').toString();
    }
}
