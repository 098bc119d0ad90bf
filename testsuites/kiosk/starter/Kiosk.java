import java.io.IOException;
import java.util.Scanner;

public class Kiosk {
    public static void main(String[] args) throws IOException {
        // Read stock.csv, serve one customer, and write left.csv.
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Item: ");
        String name = keyboard.next();
    }
}
