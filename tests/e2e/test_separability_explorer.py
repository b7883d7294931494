import pytest
from playwright.sync_api import expect

from bhaj import InputError
from bhaj.demos.separability import frames


def test_the_reader_makes_and_breaks_separability(visit):
    page = visit("en/separability/")
    demo = page.locator("separability-explorer")
    summary, points = demo.locator(".demo-summary"), demo.locator(".point")
    expect(summary).to_contain_text("Separable")
    demo.get_by_role("button", name="Ring").click()
    expect(summary).to_contain_text("No line")
    demo.get_by_role("button", name="XOR").click()
    expect(summary).to_contain_text("(5, 5)")
    expect(demo.locator(".hull")).to_have_count(2)

    points.first.press("Enter")
    expect(summary).to_contain_text("0.71x₁")
    expect(summary).to_contain_text("margin, 2.1")  # half the way from (8, 8) to (5, 5)

    ground = demo.locator(".ground")
    ground.scroll_into_view_if_needed()
    box = ground.bounding_box()

    def at(x, y):
        return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)

    page.mouse.click(*at(3.5, 3.5))
    expect(points).to_have_count(5)
    expect(summary).to_contain_text("No line")
    page.mouse.down()
    page.mouse.move(*at(9, 9), steps=4)
    page.mouse.up()
    expect(points.last).to_have_accessible_name("Point of class 0 at (9, 9)")
    expect(summary).to_contain_text("Separable")

    page.keyboard.press("Shift+ArrowLeft")
    expect(points.last).to_have_accessible_name("Point of class 0 at (8, 9)")
    page.keyboard.press("Delete")
    demo.locator("[data-action=remove]").click()
    expect(points).to_have_count(3)
    expect(demo).to_have_attribute("data-state", "ready")
    page.locator("#language-switch").click()
    expect(demo.get_by_role("button", name="ফাঁকা")).to_be_visible()
    expect(points).to_have_count(3)
    demo.get_by_role("button", name="ফাঁকা").click()
    expect(summary).to_contain_text("অন্তত একটি")


@pytest.mark.parametrize("points", [[[1, 1, 2]], [[1, 11, 0]], [[1, 1]], "x", [[1, 1, 0]] * 201])
def test_points_from_a_link_are_checked(points):
    with pytest.raises(InputError):
        frames(points)
