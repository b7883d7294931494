// Written into every page, because browsers load no module from file://.
if (location.protocol === "file:") {
  document.documentElement.classList.add("static", "from-file");
  addEventListener("DOMContentLoaded", () => {
    for (const link of document.links) {
      if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
    }
  });
}
