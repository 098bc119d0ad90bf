class Jar(:
