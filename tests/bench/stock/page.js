// What a lesson site usually does: runs ?cell=NAME in a worker, with ?packages=A,B loaded whole.

const query = new URLSearchParams(location.search);
const worker = new Worker("worker.js", { type: "module" });
const output = document.querySelector("output");

window.run = (source) =>
  new Promise((resolve) => {
    output.replaceChildren();
    worker.onmessage = async ({ data: { text, figures } }) => {
      output.append(text);
      for (const png of figures) {
        const image = output.appendChild(new Image());
        image.src = `data:image/png;base64,${png}`;
        await image.decode();
      }
      resolve(text);
    };
    worker.postMessage({ source, packages: query.get("packages").split(",") });
  });

window.finished = fetch(`${query.get("cell")}.py`)
  .then((response) => response.text())
  .then(window.run)
  .then(() => performance.now());
