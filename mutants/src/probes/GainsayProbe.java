/** Counts the steps of a run and says which mutant is on. ../probe.rs describes its two files. */
final class GainsayProbe {
    static int mutant = -1;
    private static long steps, due, limit, written;
    private static final long[] HITS = new long[999999];

    static int site(int site) {
        if (++steps > due) {
            try {
                check(site);
            } catch (java.io.IOException error) {
                java.lang.System.exit(1);
            }
        }
        return mutant;
    }

    private static void check(int site) throws java.io.IOException {
        long hits = ++HITS[site];
        if (mutant < 0) {
            byte[] order = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("gainsay-mutant"));
            java.lang.String[] words = new java.lang.String(order).split(" ");
            mutant = java.lang.Integer.parseInt(words[0]);
            limit = java.lang.Long.parseLong(words[1]);
            due = mutant > 0 ? limit : 0;
        }
        if (steps > limit) {
            java.lang.System.err.print("gainsay: too many steps");
            java.lang.System.err.flush();
            java.lang.System.exit(1);
        }
        if (mutant == 0 && ((hits & (hits - 1)) == 0 || steps > written + written / 8 + 64)) {
            written = steps;
            try (java.io.FileOutputStream trace = new java.io.FileOutputStream("gainsay-trace", true)) {
                trace.write((site + " " + hits + " " + steps + "\n").getBytes());
            }
        }
    }
}
