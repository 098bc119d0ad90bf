import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Scanner;

/** Sells from stock.csv, and writes what remains to left.csv. */
public class Kiosk {
    private static final int DISCOUNT_FROM = 1000;
    private static final int DISCOUNT = 100;

    private static String money(int cents) {
        return cents / 100 + (cents % 100 < 10 ? ".0" : ".") + cents % 100;
    }

    public static void main(String[] args) throws IOException {
        Map<String, Integer> prices = new LinkedHashMap<>();
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (String line : Files.readAllLines(Paths.get("stock.csv"))) {
            String[] fields = line.split(",");
            prices.put(fields[0], Integer.parseInt(fields[1]));
            counts.put(fields[0], Integer.parseInt(fields[2]));
        }

        Scanner keyboard = new Scanner(System.in);
        int total = 0;
        while (true) {
            System.out.print("Item: ");
            String name = keyboard.next();
            if (name.equals("done")) {
                break;
            }
            if (!prices.containsKey(name)) {
                System.out.println("We have no " + name);
                continue;
            }
            System.out.print("How many: ");
            int wanted = keyboard.nextInt();
            if (wanted > counts.get(name)) {
                System.out.println("Only " + counts.get(name) + " left");
            } else {
                int cost = wanted * prices.get(name);
                counts.put(name, counts.get(name) - wanted);
                total += cost;
                System.out.println(wanted + " x " + name + ": " + money(cost));
            }
        }

        if (total >= DISCOUNT_FROM) {
            total -= DISCOUNT;
            System.out.println("Discount: " + money(DISCOUNT));
        }
        System.out.println("Total: " + money(total));

        PrintWriter left = new PrintWriter("left.csv");
        for (String name : prices.keySet()) {
            left.println(name + "," + prices.get(name) + "," + counts.get(name));
        }
    }
}
