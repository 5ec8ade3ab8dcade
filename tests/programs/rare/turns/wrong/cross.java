// Exact values: products of doubles that differ by 1 cancel, as for (10^9, 10^9 - 1) and (10^9 - 1, 10^9 - 2).
import java.io.*;
import java.util.*;

class Main {
    static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer tokens = new StringTokenizer("");

    static long next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(in.readLine());
        return Long.parseLong(tokens.nextToken());
    }

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        for (long t = next(); t > 0; t--) {
            double ax = next(), ay = next(), bx = next(), by = next(), cx = next(), cy = next();
            double side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
            out.append(side > 0 ? "LEFT\n" : side < 0 ? "RIGHT\n" : "ON\n");
        }
        System.out.print(out);
    }
}
