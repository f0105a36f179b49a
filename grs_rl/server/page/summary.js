// The counts, the grades and the list beside the document, and the panel under it.

import { allEdits, cut, isDoubtful, reading } from "./decisions.js";
import { $, counted, element } from "./elements.js";
import { hardness, measureOf } from "./hardness.js";
import { describe } from "./paper.js";

const EXCERPT = 50;
let listed = "";

export function showSummary(review, isWorking) {
  const edits = allEdits(review);
  const count = (test) => edits.filter(test).length;
  const [open, rejected] = ["open", "rejected"].map((state) => count((edit) => edit.state === state));
  const worked = review.blocks.filter((block) => block.worked).length;
  $("tally").textContent = edits.length
    ? `${counted(edits.length, "edit")}, ${count(isDoubtful)} doubtful · ${rejected} rejected · ${open ? `${open} to decide` : "all decided"}`
    : isWorking ? "No edits yet." : "No edits to suggest.";
  $("worked").textContent = `${isWorking ? "Simplifying" : "Stopped"}: ${worked} of ${counted(review.blocks.length, "paragraph")} done`;
  $("progress").hidden = worked === review.blocks.length;
  $("stop").hidden = !isWorking;
  $("continue").hidden = isWorking;
  $("bulk").hidden = !edits.length;
  $("undo").disabled = !review.done.length;
  $("redo").disabled = !review.undone.length;
  showGrades(review);
  showLeft(review, isWorking);
  showPanel(review, edits);
}

function showGrades({ blocks, options }) {
  const { before, after, long, hard, isCurrent } = hardness(blocks);
  const target = options.grade ? ` (target ${options.grade})` : "";
  $("grades").textContent = `Grade ${before.toFixed(1)} before, ${isCurrent ? after.toFixed(1) : "…"} now${target}`;
  $("long-count").textContent = counted(long, "long sentence");
  $("hard-count").textContent = counted(hard, "hard word");
}

function excerpt(text) {
  return `“${cut(text, 0, EXCERPT)}${[...text].length > EXCERPT ? "…" : ""}”`;
}

function termsLeft(block, where) {
  const terms = measureOf(block)?.terms ?? [];
  if (!terms.length) return [];
  const [characters, place] = [[...reading(block)], where()];
  return terms.map(({ start, end, new: wanted }) =>
    `Your glossary has “${wanted}” for “${characters.slice(start, end).join("")}”, which is still in ${place}.`,
  );
}

function leftIn(block) {
  const where = () => excerpt(block.source);
  const misfits = block.unplaced.map((edit) => describe(cut(block.source, edit.start, edit.end), edit));
  return [
    ...termsLeft(block, where),
    ...misfits.map((change) => `Not applied, as it would alter the formatting: ${change}.`),
    ...(block.skipped ? [`Skipped (${block.skipped}): ${where()}`] : []),
  ];
}

function showLeft({ blocks, margins }, isWorking) {
  const waiting = isWorking ? 0 : blocks.filter((block) => !block.worked).length;
  const items = [
    ...(waiting ? [[`Not simplified, as the work was stopped: ${counted(waiting, "paragraph")}.`]] : []),
    ...blocks.flatMap((block, number) => leftIn(block).map((text) => [text, number])),
    ...margins.flatMap((margin) => [
      ...termsLeft(margin, () => "a header or a footer. Change it in Word"),
      `Skipped (header or footer): ${excerpt(margin.source)}`,
    ]).map((text) => [text]),
  ];
  $("left").hidden = !items.length;
  $("left-count").textContent = `Skipped or not applied (${items.length})`;
  // Drawing the same list again would take the focus from it.
  if (listed === (listed = JSON.stringify(items))) return;
  const entry = ([text, number]) => (number === undefined ? text : element("button", { value: number }, text));
  $("left-list").replaceChildren(...items.map((item) => element("li", {}, entry(item))));
}

function judged({ risk, own, held }) {
  if (own) return "your wording";
  if (risk === null) return held ? "held back" : "not judged";
  return risk === 0 ? "from your glossary" : `risk ${Math.max(1, Math.round(risk * 100))}%`;
}

function showPanel({ blocks, at }, edits) {
  $("panel").hidden = !at;
  if (!at) return;
  const [block, edit] = [blocks[at.block], blocks[at.block].edits[at.edit]];
  for (const id of ["accept", "reject", "retype-edit"]) $(id).disabled = !edit;
  $("previous").disabled = $("next").disabled = !edits.length;
  $("panel").className = edit && isDoubtful(edit) ? "doubtful" : "";
  if (!edit) {
    $("place").textContent = "Sentence";
    $("change").textContent = reading(block, block.sentences[at.sentence]);
    return;
  }
  const number = edits.findIndex((each) => each.block === at.block && each.index === at.edit) + 1;
  const notes = [(isDoubtful(edit) ? "doubtful, " : "") + judged(edit), edit.state !== "open" && edit.state];
  $("place").textContent = [`Edit ${number} of ${edits.length}`, ...notes.filter(Boolean)].join(" · ");
  $("change").replaceChildren(...marked(block.source, [edit.start, edit.end], [edit]));
}

// A span of a text, with some edits shown in it.
export function marked(source, [start, end], edits) {
  const pieces = edits.flatMap((edit) => {
    const [before, old] = [cut(source, start, edit.start), cut(source, edit.start, edit.end)];
    start = edit.end;
    return [before, old && element("del", {}, old), edit.new && element("ins", {}, edit.new)];
  });
  return [...pieces, cut(source, start, end)].filter(Boolean);
}
