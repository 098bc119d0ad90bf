package project1;

class Letters {
    static final int COUNT = 26;
}
