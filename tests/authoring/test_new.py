import textwrap

import pytest
from click.testing import CliRunner

import grader
from grader.authoring.validate import judge, trials
from grader.cli import main

ACCOUNT_PY = """\
class BankAccount:
    \"""An account that can never be overdrawn.\"""

    def __init__(self, owner, balance=0):
        if balance < 0:
            raise ValueError("the opening balance is negative")
        self._owner = owner
        self._balance = balance

    def deposit(self, amount):
        self._require_positive(amount)
        self._balance += amount

    def withdraw(self, amount):
        self._require_positive(amount)
        if amount > self._balance:
            raise ValueError("the balance is too low")
        self._balance -= amount

    def get_balance(self):
        return self._balance

    def get_owner(self):
        return self._owner

    def _require_positive(self, amount):
        if amount <= 0:
            raise ValueError("the amount must be positive")
"""

LEDGER_PY = """\
class Refused(Exception):
    pass

class BankAccount:
    def __init__(self, name, opening=0):
        assert opening >= 0
        self.name, self.ledger = name, [float(opening)]
    def deposit(self, sum_in):
        if not sum_in > 0:
            raise Refused
        self.ledger.append(sum_in)
    def withdraw(self, sum_out):
        if not 0 < sum_out <= sum(self.ledger):
            raise Refused
        self.ledger.append(-sum_out)
    def getBalance(self):
        return sum(self.ledger)
    def getOwner(self):
        return self.name
"""

ACCOUNT_JAVA = """\
/** An account that can never be overdrawn. */
public class BankAccount {
    private final String owner;
    private double balance;

    public BankAccount(String owner, double balance) {
        if (balance < 0) throw new IllegalArgumentException("negative");
        this.owner = owner;
        this.balance = balance;
    }

    public void deposit(double amount) {
        if (amount <= 0) throw new IllegalArgumentException("not positive");
        balance += amount;
    }

    /** Returns whether the amount was taken. */
    public boolean withdraw(double amount) {
        if (amount <= 0 || amount > balance) return false;
        balance -= amount;
        return true;
    }

    public double getBalance() { return balance; }

    public String getOwner() { return owner; }
}
"""

CENTS_JAVA = """\
public class BankAccount {
    String name;
    long cents;
    public BankAccount(String n, double opening) {
        if (opening < 0) throw new RuntimeException();
        name = n;
        cents = Math.round(100 * opening);
    }
    public void deposit(double in) {
        if (!(in > 0)) throw new IllegalStateException();
        cents += Math.round(100 * in);
    }
    public boolean withdraw(double out) {
        boolean fine = 0 < out && Math.round(100 * out) <= cents;
        if (fine) cents -= Math.round(100 * out);
        return fine;
    }
    public double getBalance() { return cents / 100.0; }
    public String getOwner() { return name; }
}
"""


class Instructor:
    def __init__(self, folder):
        self.folder = folder
        self.assignment = folder / "made"

    def save(self, name, source):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(source), encoding="utf-8")
        return path

    def new(self, file, source, status=0):
        """Returns what the command said."""
        self.file, self.source = file, textwrap.dedent(source)
        args = ["new", str(self.assignment), "--reference", str(self.save(file, source))]
        result = CliRunner().invoke(main, args, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def lost(self, source):
        report = grader.check(self.assignment, self.save(f"student/{self.file}", source))
        assert not report.pending
        return {outcome.check.name for outcome in report.checks if outcome.status.lost}

    def lost_with(self, right, wrong):
        assert self.source.count(right) == 1
        return self.lost(self.source.replace(right, wrong))

    def problems(self):
        loaded = grader.load_assignment(self.assignment)
        results = [judge(loaded, trial) for trial in trials(loaded)]
        assert [result.role for result in results] == ["reference", "starter"]
        return [problem for result in results for problem in (*result.problems, *result.errors)]

    def read(self, name):
        return (self.assignment / name).read_text(encoding="utf-8")


@pytest.fixture
def instructor(tmp_path):
    return Instructor(tmp_path)


@pytest.mark.parametrize(
    ("file", "model", "rewrite"),
    [
        pytest.param("account.py", ACCOUNT_PY, LEDGER_PY, id="python"),
        pytest.param(
            "BankAccount.java", ACCOUNT_JAVA, CENTS_JAVA, marks=pytest.mark.java, id="java"
        ),
    ],
)
def test_a_bank_account_grades_with_no_edit(instructor, file, model, rewrite):
    instructor.new(file, model)
    assert instructor.lost(rewrite) == set()
    lost = instructor.lost(rewrite.replace("<=", "<"))
    assert "test.BankAccount.withdraw" in lost
    assert lost <= {f"test.BankAccount.{name}" for name in ("withdraw", "getBalance")}
    assert instructor.problems() == []
    assert "balance -=" not in instructor.read(f"starter/{file}")


def test_functions_that_return_raise_and_print(instructor):
    said = instructor.new(
        "basics.py",
        """\
        def to_kelvin(celsius: float) -> float:
            if celsius < -273.15:
                raise ValueError("too cold")
            return celsius + 273.15

        def is_leap(year):
            return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)

        def count_words(text):
            counts = {}
            for word in text.lower().split():
                counts[word] = counts.get(word, 0) + 1
            return counts

        def average(readings):
            return sum(readings) / len(readings)

        def triangle(height):
            for row in range(1, height + 1):
                print("*" * row)
        """,
    )
    assert "year: int, text: text, readings: list[int], height: int" in said
    assert instructor.lost_with("< -273.15", "<= -273.15") == {"test.to_kelvin"}
    assert instructor.lost_with("year % 4 == 0", "year % 2 == 0") == {"test.is_leap"}
    assert instructor.lost_with("0) + 1", "0) + 2") == {"test.count_words"}
    assert instructor.lost_with("height + 1", "height") == {"test.triangle"}
    assert instructor.lost_with("/ len", "// len") == {"test.average"}
    # The model crashes on an empty list by accident, so any answer will do there.
    assert instructor.lost_with("len(readings)", "(len(readings) or 1)") == set()


def test_what_cannot_be_checked_is_named_and_the_rest_still_grades(instructor):
    said = instructor.new(
        "mixed.py",
        """\
        import random

        def roll(sides):
            return random.randint(1, sides)

        def ask():
            return input()

        def load(path):
            return open(path).read()

        def double_all(numbers):
            numbers[:] = [2 * n for n in numbers]

        def countdown(n):
            while n != 0:
                n -= 2
            return "Lift-off"

        def square(n):
            return n * n
        """,
    )
    for remark in (
        "test.roll is switched off. The reference answers differently",
        "test.countdown is switched off. While the reference was explored, countdown(",
        "ask is left out: it reads the keyboard",
        "load is left out: it opens a file",
    ):
        assert remark in said
    assert "# - name: test.roll" in instructor.read("testL1.yaml")
    assert instructor.lost_with("n * n", "n + n") == {"test.square"}
    assert instructor.lost_with("numbers[:] =", "numbers =") == {"test.double_all"}


def test_no_random_answer_is_kept_for_agreeing_by_luck(instructor):
    names = [f"toss{number}" for number in range(12)]
    tosses = "".join(f"def {name}():\n    return random.random() < 0.5\n" for name in names)
    said = instructor.new("coins.py", f"import random\n{tosses}def sides():\n    return 2\n")
    assert [name for name in names if f"test.{name} is switched off" not in said] == []
    assert instructor.lost_with("return 2", "return 3") == {"test.sides"}


def test_the_commented_example_works_once_uncommented(instructor):
    instructor.new("account.py", ACCOUNT_PY)
    before, mark, after = instructor.read("testL1.yaml").partition("  # - name: test.example")
    instructor.save("made/testL1.yaml", before + (mark + after).replace("  # ", "  "))
    assert "test.example" in instructor.lost_with("return self._owner", "return 'Bo'")


@pytest.mark.parametrize(
    ("file", "source", "message"),
    [
        ("a.py", "x = 1\ndef f(:\n", "a.py:2: "),
        ("a.py", "import os\nos.nothing\ndef f(): return 1\n", "a.py:2: "),
        ("a.py", "print('Hello')\n", "what is typed with --input"),
        ("a.c", "int main() {}\n", "ends in .py or .java"),
        ("A.java", "class A {\n  int f( {}\n}\n", "A.java:2: "),
        pytest.param(
            "A.java",
            "class A {\n  int f() { return x; }\n}\n",
            "A.java:2: ",
            marks=pytest.mark.java,
        ),
    ],
)
def test_an_unusable_model_is_explained_and_nothing_is_written(instructor, file, source, message):
    assert message in instructor.new(file, source, status=2)
    assert not instructor.assignment.exists()


def test_no_file_is_replaced(instructor):
    instructor.save("made/README.md", "My handout")
    assert "already has README.md" in instructor.new("a.py", "def f(): return 1\n", status=2)
    assert [path.name for path in instructor.assignment.iterdir()] == ["README.md"]
    assert instructor.read("README.md") == "My handout"


def test_a_class_with_a_plain_attribute_and_no_getter(instructor):
    instructor.new(
        "account.py",
        """\
        class Account:
            def __init__(self):
                self.balance = 0
            def deposit(self, amount):
                self.balance += amount
            def withdraw(self, amount):
                if amount <= self.balance:
                    self.balance -= amount
        """,
    )
    assert instructor.lost_with("<=", "<") == {"test.Account.balance"}
    with_property = instructor.source.replace(".balance", "._sum")
    with_property += "    @property\n    def balance(self):\n        return self._sum\n"
    assert instructor.lost(with_property) == set()
    assert "the attribute `balance`" in instructor.read("README.md")


@pytest.mark.java
def test_java_without_public_and_with_characters(instructor):
    instructor.new(
        "Texts.java",
        """\
        class Texts {
            static int count(String text, char letter) {
                int found = 0;
                for (char one : text.toCharArray()) if (one == letter) found++;
                return found;
            }
            private static void helper() {}
        }
        """,
    )
    assert "helper" not in instructor.read("starter/Texts.java")
    assert instructor.lost_with("found++", "found += 1") == set()
    assert instructor.lost_with("found++", "found += 2") == {"test.count"}


def test_a_stack_whose_peek_crashes_when_it_is_empty(instructor):
    said = instructor.new(
        "stack.py",
        """\
        class Stack:
            def __init__(self):
                self.items = []
            def push(self, item):
                self.items.append(item)
            def pop(self):
                if not self.items:
                    raise IndexError("empty")
                return self.items.pop()
            def peek(self):
                return self.items[-1]
            def __len__(self):
                return len(self.items)
        """,
    )
    assert "switched off" not in said
    assert instructor.lost_with("[-1]", "[0]") == {"test.Stack.peek"}
    assert "test.Stack.pop" in instructor.lost_with(".pop()", ".pop(0)")
    assert instructor.lost_with("[-1]", "[-1] if self.items else None") == set()
