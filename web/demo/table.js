import { html } from "lit";

/**
 * A few computed values that belong to a picture.
 * @param {unknown[]} headings
 * @param {unknown[][]} rows Each starts with its own heading.
 * @param {number} [current] The row to highlight.
 */
export function smallTable(headings, rows, current) {
  const columns = headings.map((heading) => html`<th scope="col">${heading}</th>`);
  const body = rows.map(
    ([name, ...values], row) => html`<tr aria-current=${row === current}>
      <th scope="row">${name}</th>${values.map((value) => html`<td>${value}</td>`)}
    </tr>`,
  );
  return html`<table class="figure-table">
    <thead><tr><td></td>${columns}</tr></thead><tbody>${body}</tbody>
  </table>`;
}
