"""A tiny assignment with a hidden check, a recorded answer and an item for a TA."""

REFERENCE = """\
class Counter:
    def __init__(self, start):
        self._reference_total = start

    def add(self, amount):
        self._reference_total += amount
        return self._reference_total
"""
STARTER = """\
class Counter:
    def __init__(self, start):
        pass

    def add(self, amount):
        return 0
"""
CORRECT = REFERENCE.replace("_reference_total", "_sum")
FAILS_HIDDEN = CORRECT.replace("+= amount", "+= amount % 1000")
FORGETS = CORRECT.replace("+= amount", "= amount")
ENDLESS = CORRECT.replace("self._sum += amount", "while True: pass")
SECRETS = (b"777001", b"424242", b"1201243", b"Huge", b"_reference_total")

FILES = {
    "assignment.yaml": """\
        format: 1
        name: counter
        title: Counter
        languages: {python: {files: [counter.py]}}
        references: [model/counter.py]
        starters: [starter/counter.py]
        suites: [L0.yaml, L1.yaml, review.yaml]
        limits: {call_seconds: 0.2}
        classes:
          Counter:
            constructor: {start: int}
            methods:
              add: {params: {amount: int}, returns: int}
        instances:
          zero: {new: Counter, args: [0]}
          Huge: {new: Counter, args: [777001]}
    """,
    "L0.yaml": """\
        format: 1
        level: L0
        title: It loads
        checks:
          - {name: testL0, about: The class has its methods, points: 2, api: [Counter.add]}
    """,
    "L1.yaml": """\
        format: 1
        level: L1
        title: Adding
        points: 6
        checks:
          - name: testL1a
            about: add returns the total
            new: zero
            steps:
              - {call: add, args: [2], returns: 2}
          # The next one adds 424242.
          - name: testL1b
            about: Huge amounts are added whole
            hint: Try large amounts.
            hidden: true
            new: Huge
            steps:
              - {call: add, args: [424242], returns: {from: reference}}
          - name: testL1c
            about: add remembers earlier amounts
            new: zero
            steps:
              - {call: add, args: [2]}
              - {call: add, args: [3], returns: {from: reference}}
    """,
    "review.yaml": """\
        format: 1
        level: review
        checks:
          - {name: design, about: The code is simple, points: 2, rubric: Is it simple?}
    """,
    "model/counter.py": REFERENCE,
    "starter/counter.py": STARTER,
}


def submit(folder, code):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "counter.py"
    path.write_text(code, encoding="utf-8")
    return path
