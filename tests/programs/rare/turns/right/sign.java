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
            long ax = next(), ay = next(), bx = next(), by = next(), cx = next(), cy = next();
            int side = Long.signum((bx - ax) * (cy - ay) - (by - ay) * (cx - ax));
            out.append(side > 0 ? "LEFT\n" : side < 0 ? "RIGHT\n" : "ON\n");
        }
        System.out.print(out);
    }
}
