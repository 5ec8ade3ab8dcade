package gainsay;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.function.UnaryOperator;

/**
 * The resident server of Java programs: Server FOLDER CLASS [PLACE...]. Each run gets a new class loader, and
 * so new statics. cell/linux/server.rs describes the messages.
 */
public final class Server {
    private static final int SOCKET = 3;
    private static final int RUNNING = -1;
    /** Milliseconds that threads get to unwind after System.exit. */
    private static final int GRACE = 100;
    /** Together these keep well below the sandbox's 256 open files. */
    private static final int RUNS_BETWEEN_COUNTS = 16;
    private static final int MANY_OPEN_FILES = 100;

    /** The program's threads, which report what kills them as the JVM does. */
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (exitCode == RUNNING) {
                super.uncaughtException(thread, error);
            }
        }
    };

    private static volatile int exitCode;
    private static volatile boolean mainFailed;
    private static volatile boolean unsuitable;
    private static volatile long clockShift;
    private static Thread serving;

    private Server() {}

    public static void main(String[] words) throws Exception {
        Classes classes = new Classes(words[0], rewriter());
        FileInputStream requests = new FileInputStream(Streams.descriptor(SOCKET));
        FileOutputStream replies = new FileOutputStream(Streams.descriptor(SOCKET));
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        serving = Thread.currentThread();
        byte[] request = new byte[4096];
        ByteBuffer reply = ByteBuffer.allocate(32).order(ByteOrder.nativeOrder());
        replies.write(reply.array());
        for (int length, runs = 1; (length = requests.read(request)) > 0; runs++) {
            String[] arguments = new String(request, 8, length - 8, StandardCharsets.UTF_8).split("\0", -1);
            clockShift = ByteBuffer.wrap(request).order(ByteOrder.nativeOrder()).getLong();
            Streams.open();
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            System.setProperties((Properties) properties.clone());
            Thread.setDefaultUncaughtExceptionHandler(null);
            boolean clean = run(classes.loader(), words[1], Arrays.copyOf(arguments, arguments.length - 1));
            int code = exitCode != RUNNING ? exitCode : mainFailed ? 1 : 0;
            replies.write(reply.putLong(0, code << 8).putLong(24, clean && !unsuitable ? 0 : 1).array());
            // Programs leave their named files open, and only a collection closes them.
            if (runs % RUNS_BETWEEN_COUNTS == 0 && new File("/proc/self/fd").list().length > MANY_OPEN_FILES) {
                System.gc();
            }
        }
        Runtime.getRuntime().halt(0);
    }

    /** Only a traced program's server has a Tracer. */
    @SuppressWarnings("unchecked")
    private static UnaryOperator<byte[]> rewriter() throws ReflectiveOperationException {
        try {
            return (UnaryOperator<byte[]>) Class.forName("gainsay.Tracer").getConstructor().newInstance();
        } catch (ClassNotFoundException untraced) {
            return UnaryOperator.identity();
        }
    }

    /** What the program calls in place of System.currentTimeMillis. */
    public static long currentTimeMillis() {
        return System.currentTimeMillis() + 1000 * clockShift;
    }

    /** What the program calls in place of System.exit. Nothing that it prints from here on is seen. */
    public static void exit(int code) {
        synchronized (THREADS) {
            if (exitCode == RUNNING) {
                Streams.silence();
                exitCode = code & 255;
                serving.interrupt();
            }
        }
        throw new Error("System.exit");
    }

    /** Whether the program ended with none of its threads left. */
    private static boolean run(ClassLoader loader, String name, String[] arguments) {
        exitCode = RUNNING;
        mainFailed = false;
        Thread main = new Thread(THREADS, () -> callMain(loader, name, arguments), "main");
        main.setContextClassLoader(loader);
        main.start();
        for (Thread next = main; next != null; next = nextToWaitFor()) {
            try {
                boolean exiting = exitCode != RUNNING;
                next.join(exiting ? GRACE : 0);
                if (exiting && next.isAlive()) {
                    return false;
                }
            } catch (InterruptedException exited) {
                // The loop goes on, now with the grace period.
            }
        }
        synchronized (THREADS) {
            Thread.interrupted();
        }
        return THREADS.activeCount() == 0;
    }

    private static Thread nextToWaitFor() {
        Thread[] threads = new Thread[THREADS.activeCount() + 16];
        for (int at = THREADS.enumerate(threads) - 1; at >= 0; at--) {
            if (!threads[at].isDaemon()) {
                return threads[at];
            }
        }
        return null;
    }

    private static void callMain(ClassLoader loader, String name, String[] arguments) {
        try {
            Method main = Class.forName(name, true, loader).getMethod("main", String[].class);
            unsuitable = !Modifier.isStatic(main.getModifiers());
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException thrown) {
            fail(thrown.getCause());
        } catch (ReflectiveOperationException | RuntimeException error) {
            // Only the real launcher knows what it makes of such a class.
            unsuitable = true;
        } catch (Error error) {
            fail(error);
        }
    }

    private static void fail(Throwable error) {
        mainFailed = true;
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), error);
    }
}
