from bhaj.checks import finding

AND = {(0, 0): 0, (0, 1): 0, (1, 0): 0, (1, 1): 1}
TITLE = {"en": "A point is on the wrong side", "bn": "একটি বিন্দু ভুল পাশে পড়েছে"}
WHY = [
    {
        "en": "AND is 0 at this point, so z = w·x + b must not be above 0.",
        "bn": "এই বিন্দুতে AND-এর মান ০, তাই z = w·x + b শূন্যের বেশি হওয়া চলবে না।",
    },
    {
        "en": "AND is 1 at this point, so z = w·x + b must be above 0.",
        "bn": "এই বিন্দুতে AND-এর মান ১, তাই z = w·x + b শূন্যের বেশি হতে হবে।",
    },
]


def grade(work):
    w, b = work.array("w", (2,)), work.array("b", ())
    for x, label in AND.items():
        z = w @ x + b
        if int(z > 0) != label:
            example = {"inputs": {"x": x, "z": z}, "expected": label, "actual": 1 - label}
            yield finding(
                "wrong-side", TITLE, WHY[label], section="separability/#perceptron", **example
            )
            return
