package gainsay;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A program's class files, with System.exit and currentTimeMillis redirected to the server. A program that could change the JVM in a
 * way that the server doesn't undo is refused, and so always runs fresh.
 */
final class Classes {
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    /** The bytes after each tag in the constant pool: The Java Virtual Machine Specification, 4.4. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** Both match OWNER.METHOD. */
    private static final Pattern SUITABLE = Pattern.compile("\\[.*|java/(lang/[^/]*|lang/reflect/Array\\..*"
            + "|lang/invoke/(LambdaMetafactory|StringConcatFactory)\\..*|lang/runtime/.*"
            + "|(util|io|math|text|nio|time|security|awt/geom)/.*|awt/(Point|Polygon|Rectangle)\\..*)");

    private static final Pattern UNSUITABLE = Pattern.compile("java/lang/(Runtime\\.(exit|halt|exec|load|.*Hook).*"
            + "|Process.*|.*ClassLoader\\..*|ThreadGroup\\..*|Module.*|Class\\.(forName|newInstance|getResource.*)"
            + "|System\\.(load.*|setSecurityManager|console|inheritedChannel)|Thread\\.(getAllStackTraces|.*Virtual.*))"
            + "|java/util/(logging|prefs|concurrent/(ForkJoin|CompletableFuture)|ServiceLoader).*"
            + "|java/io/(File\\.deleteOnExit|ObjectInputStream\\..*)|java/security/Security\\..*|.*\\.parallel.*");

    private final Map<String, byte[]> files = new HashMap<>();

    Classes(String folder, UnaryOperator<byte[]> rewriter) throws IOException {
        Path root = Paths.get(folder);
        Map<String, Path> found = new HashMap<>();
        for (Path path : (Iterable<Path>) Files.walk(root)::iterator) {
            String name = root.relativize(path).toString();
            if (name.endsWith(".class")) {
                found.put(name.substring(0, name.length() - ".class".length()), path);
            }
        }
        for (Map.Entry<String, Path> file : found.entrySet()) {
            byte[] adapted = adapt(Files.readAllBytes(file.getValue()), found);
            files.put(file.getKey().replace('/', '.'), rewriter.apply(adapted));
        }
    }

    ClassLoader loader() {
        return new ClassLoader(Classes.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] file = files.get(name);
                if (file == null) {
                    return super.loadClass(name, resolve);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, file, 0, file.length);
            }
        };
    }

    private static byte[] adapt(byte[] file, Map<String, Path> own) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8);
        // Where each constant's contents start, just after its tag.
        int[] starts = new int[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            int tag = file[end];
            starts[index] = end + 1;
            end += 1 + SIZES[tag] + (tag == TEXT ? bytes.getChar(end + 1) : 0);
            index += SIZES[tag] == 8 ? 1 : 0;
        }
        for (int start : starts) {
            if (start == 0 || (file[start - 1] != METHOD && file[start - 1] != INTERFACE_METHOD)) {
                continue;
            }
            String owner = text(bytes, starts[bytes.getChar(starts[bytes.getChar(start)])]);
            String call = owner + "." + text(bytes, starts[bytes.getChar(starts[bytes.getChar(start + 2)])]);
            if (call.equals("java/lang/System.exit") || call.equals("java/lang/System.currentTimeMillis")) {
                bytes.putChar(start, (char) (count + 1));
            } else if (!own.containsKey(owner)
                    && (!SUITABLE.matcher(call).matches() || UNSUITABLE.matcher(call).matches())) {
                throw new UnsupportedOperationException(call);
            }
        }
        bytes.putChar(8, (char) (count + 2));
        ByteArrayOutputStream adapted = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(adapted);
        out.write(file, 0, end);
        out.writeByte(TEXT);
        out.writeUTF("gainsay/Server");
        out.writeByte(CLASS);
        out.writeShort(count);
        out.write(file, end, file.length - end);
        return adapted.toByteArray();
    }

    private static String text(ByteBuffer bytes, int start) {
        return new String(bytes.array(), start + 2, bytes.getChar(start), StandardCharsets.UTF_8);
    }
}
