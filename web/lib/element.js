import { LitElement } from "lit";

/** Draws after the children that the build wrote, with no shadow root, so page styles apply. */
export class PageElement extends LitElement {
  createRenderRoot() {
    return this;
  }
}
