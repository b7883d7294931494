import { copyText } from "../lib/files.js";
import { Task } from "../tasks/task.js";

class CopyPrompt extends Task {
  connectedCallback() {
    this.onAction("copy", () => copyText((this.find("pre").textContent ?? "").trimEnd()));
  }
}

customElements.define("copy-prompt", CopyPrompt);
