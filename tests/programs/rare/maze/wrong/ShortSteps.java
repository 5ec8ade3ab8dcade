// Limits: a corridor that winds through the whole maze has more than 32,767 steps.
import java.util.*;

public class ShortSteps {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int h = in.nextInt(), w = in.nextInt();
        char[][] g = new char[h][];
        for (int r = 0; r < h; r++) g[r] = in.next().toCharArray();
        short[][] steps = new short[h][w];
        int[] dr = {1, -1, 0, 0}, dc = {0, 0, 1, -1};
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0});
        g[0][0] = 'x';
        while (!queue.isEmpty()) {
            int[] cell = queue.poll();
            for (int d = 0; d < 4; d++) {
                int y = cell[0] + dr[d], x = cell[1] + dc[d];
                if (y < 0 || x < 0 || y >= h || x >= w || g[y][x] != '.') continue;
                g[y][x] = 'x';
                steps[y][x] += steps[cell[0]][cell[1]] + 1;
                queue.add(new int[] {y, x});
            }
        }
        System.out.println(g[h - 1][w - 1] == 'x' ? steps[h - 1][w - 1] : -1);
    }
}
