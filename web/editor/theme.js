// Measures match the listing in code-cell.css, so that nothing moves when the editor replaces it.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.escape], color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--code-name)",
  },
  { tag: tags.comment, color: "var(--code-comment)" },
]);

const layout = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit", scrollbarWidth: "thin" },
  ".cm-content": { padding: "0.75rem 0", caretColor: "var(--ink)", minHeight: "var(--code-least)" },
  ".cm-line": { padding: "0 0.75rem 0 0.25rem" },
  ".cm-gutters": { background: "var(--sunken)", color: "var(--code-comment)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "var(--numbers)", padding: "0 0.5rem 0 0" },
  ".cm-errorLine": { background: "var(--bad-wash)" },
  ".cm-errorNumber": { background: "var(--bad)", color: "var(--paper)", fontWeight: "bold" },
  ".cm-specialChar": { color: "var(--bad)", outline: "1px solid" },
  "&.cm-focused .cm-matchingBracket": { background: "none", outline: "1px solid var(--edge)" },
  ".cm-tooltip": {
    background: "var(--surface)",
    border: "1px solid var(--edge)",
    borderRadius: "4px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    font: "inherit",
    maxWidth: "min(30rem, 85vw)",
    maxHeight: "12rem",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "var(--option-padding) 0.5rem" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-completionDetail": { fontStyle: "normal", margin: "0", fontSize: "0.9em" },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "bold" },
});

export const theme = [layout, syntaxHighlighting(colours)];
