"""Graded exercises and the checker page."""

import pytest
from playwright.sync_api import expect
from tests.e2e.axe import violations
from tests.e2e.cells import Cell

from bhaj.site.course import OWN_LESSONS

ANSWER = """\
Sure! Here’s the code:

```python
import numpy as np
import torch

def layer(x, W, b):
    return x @ W.T + b

def mystery(z):
    return np.exp(z) / (1 + np.exp(z))

def relu(z):
    return torch.relu(z)

while True:
    print(“training”)
```
"""


def codes(element):
    findings = element.locator(".check-report:not([data-stale]) .check-finding")
    findings.first.wait_for()
    return findings.evaluate_all("all => all.map(finding => finding.dataset.code)")


def expect_pass(element):
    expect(element.locator(".check-report:not([data-stale]) [data-passed=true]")).to_be_visible()


def violations_in_both_schemes(page, selector):
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found += violations(page, selector)
    return found


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_an_exercise_is_failed_then_solved_and_all_of_it_is_kept(visit):
    page = visit("bn/mlp/", width=320)
    exercise, cell = page.locator("#write-softmax"), Cell(page, "write-softmax-code")
    cell.start()
    assert codes(exercise) == ["no-axis", "no-max"]
    no_max = exercise.locator("[data-code=no-max]")
    expect(no_max).to_contain_text("সর্বোচ্চ মান")
    expect(no_max.locator(".actual samp")).to_have_text("[[nan, nan]]")
    assert no_max.get_by_role("link").get_attribute("href").endswith("/bn/mlp/#softmax")
    expect(page.locator("#announcer")).to_contain_text("২টি ভুল")
    expect(exercise.locator(".task-solved")).to_be_hidden()

    hints = exercise.locator(".graded-hint")
    expect(hints.nth(1)).to_be_hidden()
    hints.first.locator("summary").press("Enter")
    expect(hints.nth(1).locator("summary")).to_be_visible()
    expect(hints.nth(1).locator("p").first).to_be_hidden()
    assert violations_in_both_schemes(page, "#write-softmax") == []
    assert not scrolls_sideways(page)

    cell.run("def softmax(Z):\n    return Z\nsoftmax()", ends="error")
    expect(exercise.locator(".check-finding")).to_have_count(0)
    solution = (OWN_LESSONS / "mlp/exercises/write-softmax/solution.py").read_text()
    cell.start(solution)
    expect_pass(exercise)

    page.goto(page.url.replace("/bn/", "/en/"))
    expect(exercise.locator(".task-solved")).to_be_visible()
    expect(page.locator("#contents lesson-progress progress")).to_have_js_property("value", 1)
    expect(hints.first).to_have_attribute("open", "")
    assert cell.source == solution


def test_hints_and_the_solution_work_without_javascript(visit):
    exercise = visit("en/separability/", java_script_enabled=False).locator("#and-weights")
    exercise.get_by_text("Hint 1 of").click()
    expect(exercise.get_by_text("Hint 2 of")).to_be_visible()
    expect(exercise.locator(".answer-key pre")).to_be_hidden()
    exercise.get_by_text("A solution").click()
    expect(exercise.locator(".answer-key pre")).to_contain_text("b = -1.5")


@pytest.fixture(scope="module")
def checker(module_visit):
    return module_visit("en/checker/", width=320)


@pytest.fixture
def cell(checker):
    return Cell(checker, "checker-code")


def menu(page, name):
    return page.locator(f"select[name={name}]")


def test_each_function_of_the_example_gets_its_verdict(checker, cell):
    checker.locator("[data-action=example]").click()
    cell.start()
    assert codes(checker) == ["global-max"]
    for function, expected in [("forward", "relu-on-output"), ("cross_entropy", "epsilon")]:
        menu(checker, "function").select_option(function)
        expect(checker.get_by_text("from the previous check")).to_be_visible()
        checker.locator("[data-action=check]").click()
        assert expected in codes(checker)
        assert not scrolls_sideways(checker)
    assert violations(checker, "main") == []
    menu(checker, "function").select_option("sigmoid")
    cell.start()
    expect_pass(checker)


def test_code_runs_only_when_asked_and_can_be_stopped(checker, cell):
    cell.write("def tanh(z, stuck=print('ran')):\n    while True: pass")
    expect(menu(checker, "task")).to_have_value("tanh")
    expect(cell.output).not_to_contain_text("ran")
    cell.start()
    expect(cell.output).to_contain_text("ran")
    cell.stop()
    cell.start("def tanh(z):\n    raise ValueError('<b>bold</b>')")
    assert codes(checker) == ["raises"]
    expect(checker.locator(".actual samp")).to_have_text("ValueError: <b>bold</b>")


def test_what_cannot_be_checked_is_explained(checker, cell):
    cell.start("x = 1")
    expect(checker.locator(".check-problem")).to_contain_text("no function")
    cell.start("Here it is:\n```python\ndef relu(z)\n    return z\n```")
    expect(cell.output).to_contain_text("SyntaxError")
    expect(cell.output).to_contain_text("line 3")


def test_an_assistants_whole_answer_is_checked_and_the_choices_are_kept(checker, cell):
    cell.write(ANSWER)
    expect(menu(checker, "task")).to_have_value("dense")
    cell.start()
    assert codes(checker) == ["transposed-weights"]
    menu(checker, "convention").select_option("out_in")
    cell.start()
    expect_pass(checker)

    menu(checker, "function").select_option("relu")
    cell.start()
    expect(checker.locator(".check-problem")).to_contain_text("torch (line 5)")
    menu(checker, "function").select_option("mystery")
    cell.start()
    expect(menu(checker, "task")).to_be_focused()
    menu(checker, "task").select_option("sigmoid")
    cell.start()
    assert codes(checker) == ["overflow"]

    checker.reload()
    expect(menu(checker, "task")).to_have_value("sigmoid")
    menu(checker, "function").select_option("layer")
    expect(menu(checker, "convention")).to_have_value("out_in")
    assert cell.source == ANSWER
