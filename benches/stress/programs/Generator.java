import java.util.Random;

public class Generator {
    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]));
        StringBuilder text = new StringBuilder("1\n10\n");
        for (int i = 1; i <= 10; i++) {
            text.append(random.nextInt(2000001) - 1000000).append(i < 10 ? ' ' : '\n');
        }
        System.out.print(text);
    }
}
