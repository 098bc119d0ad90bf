"""Two TAs' random edits, undos and regrades, through the page's own script, against a model."""

import random
from collections import Counter

from tests.support.review import BOB, CYD, report, visit

STEPS = 60
OTHER = {"Ada": "Ben", "Ben": "Ada"}

ACT = """async ([edits, choice]) => {
  const sync = await import(`${document.body.dataset.home}review.sync.js`);
  const question = sync.one("#question");
  let asked = false;
  const answering = setInterval(() => {
    asked ||= question.open;
    if (question.open) question.close(choice);
  }, 5);
  await (edits ? sync.save(edits) : sync.undo());
  clearInterval(answering);
  return asked;
}"""


class Model:
    """Bob's marks, each as its points, its words and its TA."""

    def __init__(self):
        self.marks = {}
        self.prints = 0
        self.cyds_comments = {}
        self.changes = {name: Counter() for name in OTHER}
        self.reload()

    def reload(self):
        self.undoable = {name: [] for name in OTHER}
        self.known = {name: Counter(self.changes[OTHER[name]]) for name in OTHER}

    def is_news(self, name, key):
        known, self.known[name][key] = self.known[name][key], self.changes[OTHER[name]][key]
        return known != self.known[name][key]

    def change(self, name, key, mark):
        self.undoable[name].append((key, self.marks.get(key), self.changes[OTHER[name]][key]))
        self.marks[key] = mark
        self.changes[name][key] += 1

    def undo(self, name):
        if self.undoable[name]:
            key, before, theirs = self.undoable[name].pop()
            if theirs == self.changes[OTHER[name]][key]:
                self.marks[key] = before
                self.changes[name][key] += 1

    def standing(self, *kinds):
        return {key: mark for key, mark in self.marks.items() if mark and key.startswith(kinds)}

    def total(self):
        points = sum(points for points, _, _ in self.standing("").values())
        return min(max(5 - self.prints + points, 0), 20)


def test_random_work_adds_up_and_no_mark_goes_unasked(browser, ada, ben, out, regrade):
    dice, model, done = random.Random(18), Model(), Counter()
    with browser.new_context() as context:
        pages = {"Ada": context.new_page(), "Ben": context.new_page()}
        tas = {"Ada": ada, "Ben": ben}
        for name, page in pages.items():
            visit(page, f"{tas[name].address}{BOB}")

        def save(name, mark, *edits):
            key, insists = edits[-1]["key"], dice.random() < 0.5
            asked = pages[name].evaluate(ACT, [list(edits), "yes" if insists else "no"])
            assert asked == model.is_news(name, key)
            done[asked, insists] += 1
            if insists or not asked:
                model.change(name, key, mark)

        for step in range(1, STEPS + 1):
            name, words = dice.choice(list(OTHER)), f"Words {step}"
            act = dice.choice(["score"] * 3 + ["undo"] * 3 + ["comment", "bank", "take back"])
            if step % 25 == 0:
                model.prints = (model.prints + dice.randint(1, 3)) % 4
                regrade({"bob/greet.py": "x = 1\n" + "print(x)\n" * model.prints})
                model.reload()
                for page in pages.values():
                    page.reload()
            elif act == "undo":
                assert not pages[name].evaluate(ACT, [None, "no"])
                model.undo(name)
            elif act == "score":
                key, points = dice.choice(["score:clear", "score:design"]), dice.randint(0, 3)
                save(
                    name, (points, words, name), {"key": key, "number": str(points), "text": words}
                )
            elif act == "comment":
                edit = {"key": f"comment:{step}", "number": "-0.5", "text": words}
                save(name, (-0.5, words, name), edit)
            elif act == "bank":
                shared = {"key": f"reusable:{step}", "number": "-0.25", "text": words}
                given = {"key": f"reuse:{step}", "source": shared["key"]}
                save(name, (-0.25, words, name), shared, given)
                tas[OTHER[name]].save(CYD, given["key"], source=shared["key"])
                model.cyds_comments[words] = OTHER[name]
            elif standing := model.standing(""):
                save(name, None, {"key": dice.choice(list(standing)), "restore": 0})

            bob = report(out, "bob")
            comments = [(each["points"], each["text"], each["by"]) for each in bob["comments"]]
            assert sorted(comments) == sorted(model.standing("comment", "reuse").values()), step
            assert bob["score"] == model.total(), step

    # Reports that a change in the bank reaches are written in the background, so ask the server.
    cyd = ada.request(f"{CYD}/marks").json["html"].partition('<div id="notes">')[2]
    assert cyd.count("note callout reuse") == len(model.cyds_comments) > 0
    assert done[True, True] > 0
    assert done[True, False] > 0
