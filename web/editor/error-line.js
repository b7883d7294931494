// Marks the line that raised an error, until the code changes.
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
export const markErrorLine = StateEffect.define();

const lineMark = Decoration.line({ class: "cm-errorLine" });
const numberMark = new (class extends GutterMarker {
  elementClass = "cm-errorNumber";
})();

/** Holds where the marked line starts: one position, or none. */
export const errorLine = StateField.define({
  create: () => /** @type {number[]} */ ([]),
  update(starts, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(markErrorLine))?.value;
    if (line === undefined) return docChanged ? [] : starts;
    return line ? [newDoc.line(Math.min(line, newDoc.lines)).from] : [];
  },
  provide: (field) => [
    EditorView.decorations.from(field, (starts) =>
      Decoration.set(starts.map((at) => lineMark.range(at))),
    ),
    gutterLineClass.from(field, (starts) => RangeSet.of(starts.map((at) => numberMark.range(at)))),
  ],
});
