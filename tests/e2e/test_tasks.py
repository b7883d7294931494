"""Quizzes, ordering, practice, the checklist and the prompt."""

import re
from itertools import pairwise

from playwright.sync_api import expect

BANGLA = str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")


def press(scope, action):
    scope.locator(f"[data-action={action}]").click()


def ranks(quiz):
    return quiz.locator(".order-steps > li").evaluate_all("all => all.map(li => +li.dataset.rank)")


def test_every_choice_explains_itself_and_the_answer_is_kept(visit):
    page = visit("en/separability/")
    quiz = page.locator("quiz-item[data-answer]").first
    press(quiz, "check")
    expect(page.locator(".toast")).to_have_text("Pick an answer first.")
    answer, explanations = quiz.get_attribute("data-answer"), set()
    for wrong in quiz.locator(f"input:not([value={answer}])").all():
        wrong.check()
        expect(quiz.locator(".task-why:visible")).to_have_count(0)
        wrong.press("Enter")
        expect(page.locator("#announcer")).to_contain_text("Not quite.")
        explanations.add(quiz.locator(".task-why:visible").inner_text())
    assert len(explanations) == quiz.locator("input").count() - 1
    expect(page.locator("lesson-progress")).to_contain_text("0 of")

    quiz.locator(f"[value={answer}]").check()
    press(quiz, "check")
    expect(page.locator("lesson-progress")).to_contain_text("1 of")
    page.click("#language-switch")
    expect(quiz.locator(".task-why:visible")).to_contain_text("ঠিক হয়েছে।")
    press(quiz, "retry")
    expect(quiz.locator(":checked")).to_have_count(0)
    page.click(".brand")
    expect(page.locator("lesson-progress[lesson=separability]")).to_contain_text("অনুশীলনের ১টি")


def test_steps_are_ordered_by_dragging_and_by_keyboard(visit):
    page = visit("en/mlp/")
    quiz = page.locator("quiz-item:has(.order-steps)")
    start = ranks(quiz)
    press(quiz, "check")
    expect(quiz.locator(".task-verdict")).to_contain_text("No step is in its place")

    steps = quiz.locator(".order-steps > li")
    steps.first.drag_to(steps.nth(2), target_position={"x": 20, "y": 40})
    assert ranks(quiz) == [*start[1:3], start[0], *start[3:]]
    expect(quiz.locator(".task-verdict")).to_be_hidden()
    page.reload()
    expect(quiz).to_have_attribute("data-state", "open")
    assert ranks(quiz)[2] == start[0]

    for rank in reversed(range(len(start))):
        quiz.locator(f"[data-rank='{rank}'] [data-action=up]").focus()
        for _ in start:
            page.keyboard.press("Enter")  # The button must keep the focus as its step moves.
    expect(page.locator("#announcer")).to_contain_text(f"position 1 of {len(start)}")
    press(quiz, "check")
    expect(quiz).to_have_attribute("data-state", "right")
    press(quiz, "retry")
    assert ranks(quiz) == start


def test_a_finger_drags_a_step_by_its_grip(visit):
    page = visit("bn/mlp/#quiz-order", width=360, has_touch=True, reduced_motion="reduce")
    quiz = page.locator("#quiz-order[data-state]")
    start = ranks(quiz)
    quiz.locator(".order-grip").first.tap()
    grip, second = (quiz.locator(".order-grip").nth(n).bounding_box() for n in (0, 1))
    screen = page.context.new_cdp_session(page)
    path = [("touchStart", grip["y"] + 10), ("touchMove", second["y"] + second["height"] - 2)]
    for kind, y in path:
        points = [{"x": grip["x"] + 20, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(quiz.locator(".order-steps > li").nth(1)).to_have_attribute("data-rank", str(start[0]))


def test_answers_can_be_seen_without_javascript(visit):
    page = visit("en/mlp/", java_script_enabled=False, reduced_motion="reduce")
    quiz = page.locator("#quiz-parameters")
    expect(quiz.locator(".task-why:visible, button:visible")).to_have_count(0)
    quiz.locator("[value=all]").check()
    expect(quiz.locator(".task-why:visible")).to_contain_text("Right.")
    expect(page.locator("#quiz-order summary")).to_be_visible()
    page.click("#practice-parameters summary")
    expect(page.locator("#practice-parameters .practice-working")).to_be_visible()


def answer(practice, text):
    practice.locator("input").fill(text)
    practice.locator("input").press("Enter")
    return practice.locator(".task-verdict:visible")


def test_practice_is_marked_by_the_library_and_renews_itself(visit):
    page = visit("bn/mlp/", width=360)
    practice = page.locator("#practice-parameters")
    givens = practice.locator(".practice-givens")
    first = givens.inner_text()
    press(practice, "another")
    expect(givens).not_to_have_text(first)
    posed = givens.inner_text()
    sizes = [int(size) for size in posed.splitlines()[0].split("→")]
    weights = sum(n * m for n, m in pairwise(sizes))
    expect(answer(practice, str(weights))).to_contain_text("bias বাদ পড়েছে")
    expect(answer(practice, "অনেক")).to_have_class(re.compile("warn"))
    typed = f"{weights + sum(sizes[1:]):,}".translate(BANGLA)
    expect(answer(practice, typed)).to_contain_text("ঠিক হয়েছে")

    shapes = page.locator("#practice-shape")
    shape = re.findall(r"\((.*?)\)", shapes.locator(".practice-working").text_content())[-1]
    expect(answer(shapes, "(1, 1, 1)")).to_contain_text("হয়নি")
    expect(answer(shapes, shape.replace(", ", "×").translate(BANGLA))).to_contain_text("ঠিক হয়েছে")
    softmax = page.locator("#practice-softmax")
    probability = softmax.locator(".practice-working").text_content().split()[-1]
    expect(answer(softmax, "৪০০")).to_contain_text("০ থেকে ১")
    expect(answer(softmax, probability.replace(".", ","))).to_contain_text("ঠিক হয়েছে")

    page.click("#language-switch")
    expect(practice.locator(".practice-ask")).to_contain_text("How many parameters")
    expect(givens).to_have_text(posed)
    expect(practice.locator("input")).to_have_value(typed)
    expect(page.locator("lesson-progress")).to_contain_text("3 of")


def test_the_prompt_is_copied_with_or_without_the_clipboard_api(visit):
    page = visit("en/mlp/", permissions=["clipboard-read", "clipboard-write"])
    prompt = page.locator("copy-prompt")
    text = prompt.locator("pre").text_content().rstrip()
    press(prompt, "copy")
    expect(page.locator(".toast")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == text

    page.evaluate("navigator.clipboard.writeText('').then(() => navigator.clipboard.writeText = 0)")
    press(prompt, "copy")
    assert page.evaluate("navigator.clipboard.readText()") == text
    expect(prompt.locator("button")).to_be_focused()
