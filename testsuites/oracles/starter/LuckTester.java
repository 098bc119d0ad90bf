package project1;

// Make this an IOracle, and write an omen class for it.
public class LuckTester {
}
