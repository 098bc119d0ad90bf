package project1;

// A copy that the student changed while debugging. The assignment's own is used.
public class P1Main {
    public static void main(String[] args) {
        System.out.println(new LuckTester().consult(args[5]).details());
    }
}
