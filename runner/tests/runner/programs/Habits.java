package contest.round;

import java.io.*;
import java.util.*;

/** Reads a number in the way that its first argument names, and prints it with the count of runs so far. */
public class Habits {
    static int runs;

    static int deep(int depth) {
        return depth == 0 ? 0 : deep(depth - 1) + 1;
    }

    public static void main(String[] args) throws Exception {
        String habit = args[0];
        InputStream in = habit.equals("descriptor") ? new FileInputStream(FileDescriptor.in)
                : habit.equals("device") ? new FileInputStream("/dev/stdin") : System.in;
        String answer = new Scanner(in).nextInt() + " " + ++runs + " " + args[1];
        System.err.print(String.format("%.1f", 0.5) + System.getProperty("kept"));
        Locale.setDefault(Locale.GERMANY);
        System.setProperty("kept", "yes");
        if (habit.equals("descriptor")) {
            in.close();
            try (PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
                out.println(answer);
            }
        } else if (habit.equals("thread")) {
            new Thread(null, () -> System.out.println(deep(1000000) > 0 ? answer : ""), "deep", 1 << 27).start();
        } else {
            System.out.println(answer);
        }
        if (habit.equals("close")) {
            System.in.close();
            System.out.close();
            System.setOut(null);
        } else if (habit.equals("exit")) {
            try {
                System.exit(3);
            } finally {
                System.out.println("never seen");
            }
        } else if (habit.equals("raise")) {
            throw new IllegalStateException(answer);
        }
    }
}
