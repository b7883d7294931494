from bhaj.site import node

RUN = """async (selector) => {
  // Text far from the screen is not laid out, and so would go unchecked.
  for (const part of document.querySelectorAll(".prose > *")) {
    part.style.contentVisibility = "visible";
  }
  const options = { resultTypes: ["violations"], preload: false };
  return (await axe.run(selector ?? document, options)).violations;
}"""


def violations(page, selector=None):
    """What axe-core finds wrong with the page, or with a part of it."""
    page.evaluate((node.modules() / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    return [
        (rule["id"], [(n["html"][:120], n["failureSummary"]) for n in rule["nodes"][:3]])
        for rule in page.evaluate(RUN, selector)
    ]
