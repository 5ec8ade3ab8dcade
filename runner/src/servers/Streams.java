package gainsay;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;

/**
 * Gives each run new standard streams. FileDescriptor.in, out and err are pointed at copies of descriptors 0
 * to 2, so a program that closes one leaves the original for the next run.
 */
final class Streams {
    private static final FileDescriptor[] STANDARD = {FileDescriptor.in, FileDescriptor.out, FileDescriptor.err};
    private static final int CLOSED = -1;
    private static final Field NUMBER = field("fd");
    private static final Field IS_CLOSED = field("closed");
    private static final Field[] OWNERS = {field("parent"), field("otherParents")};
    private static final int[] COPIES = {CLOSED, CLOSED, CLOSED};

    private Streams() {}

    static FileDescriptor descriptor(int number) throws IllegalAccessException {
        FileDescriptor descriptor = new FileDescriptor();
        NUMBER.setInt(descriptor, number);
        return descriptor;
    }

    static void open() throws IOException, IllegalAccessException {
        for (int at = 0; at < STANDARD.length; at++) {
            // A copy of standard input has an offset of its own, so it can't be used again.
            if (at == 0 && COPIES[at] != CLOSED && !IS_CLOSED.getBoolean(STANDARD[at])) {
                new FileInputStream(descriptor(COPIES[at])).close();
            }
            if (at == 0 || COPIES[at] == CLOSED || IS_CLOSED.getBoolean(STANDARD[at])) {
                COPIES[at] = copy(at);
            }
            NUMBER.setInt(STANDARD[at], COPIES[at]);
            IS_CLOSED.setBoolean(STANDARD[at], false);
            for (Field owner : OWNERS) {
                owner.set(STANDARD[at], null);
            }
        }
        System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        System.setOut(printer(FileDescriptor.out));
        System.setErr(printer(FileDescriptor.err));
    }

    /** Makes every later write fail, and every later close do nothing. */
    static void silence() {
        try {
            for (int at = 0; at < STANDARD.length; at++) {
                if (!IS_CLOSED.getBoolean(STANDARD[at]) && COPIES[at] != CLOSED) {
                    IS_CLOSED.setBoolean(STANDARD[at], true);
                    NUMBER.setInt(STANDARD[at], CLOSED);
                    new FileInputStream(descriptor(COPIES[at])).close();
                }
            }
        } catch (IOException | IllegalAccessException error) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static PrintStream printer(FileDescriptor descriptor) {
        return new PrintStream(new BufferedOutputStream(new FileOutputStream(descriptor)), true);
    }

    private static int copy(int number) throws IOException, IllegalAccessException {
        String path = "/proc/self/fd/" + number;
        if (number == 0) {
            FileInputStream stream = new FileInputStream(path);
            return release(stream, stream.getFD());
        }
        FileOutputStream stream = new FileOutputStream(path, true);
        return release(stream, stream.getFD());
    }

    /** Takes the number away from its stream, which would close it when collected. */
    private static int release(Closeable stream, FileDescriptor owned) throws IOException, IllegalAccessException {
        int number = NUMBER.getInt(owned);
        NUMBER.setInt(owned, CLOSED);
        stream.close();
        return number;
    }

    private static Field field(String name) {
        try {
            Field field = FileDescriptor.class.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException error) {
            throw new IllegalStateException(error);
        }
    }
}
