"""A small assignment that is graded by exploration alone."""

REFERENCE = """\
class Account:
    def __init__(self):
        self._balance = 0
        self._withdrawals = 0

    def deposit(self, amount):
        if amount <= 0:
            raise ValueError("deposit something")
        self._balance += amount

    def withdraw(self, amount):
        fee = 2 if self._withdrawals >= 3 else 0
        if amount + fee > self._balance:
            raise ValueError("too little")
        self._balance -= amount + fee
        self._withdrawals += 1

    def get_balance(self):
        return self._balance
"""

MAIN = """\
format: 1
name: bank
languages: {python: {files: [account.py]}}
references: [model/account.py]
suites: [checks.yaml]
classes:
  Account:
    constructor: {}
    methods:
      deposit: {params: {amount: int}}
      withdraw: {params: {amount: int}}
      getBalance: {returns: int}
explorations:
  use:
    of: Account
    calls: [deposit, withdraw]
    ranges: {withdraw.amount: [1, 50]}
    effort: 1000
"""

CHECKS = """\
format: 1
level: L1
points: 30
checks:
  - {name: deposit, about: Deposits are positive, explore: use, watch: deposit}
  - {name: withdraw, about: No overdrafts, explore: use, watch: withdraw}
  - {name: balance, about: The balance adds up, explore: use, watch: getBalance}
"""


def files(reference=REFERENCE, main=MAIN, checks=CHECKS):
    return {"assignment.yaml": main, "checks.yaml": checks, "model/account.py": reference}


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)
