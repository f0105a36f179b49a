// What the reviewer can do in an open review, by mouse or by key.

import { allEdits, decide, isDoubtful, isInside, placeOf, reading, redo, reword, undo } from "./decisions.js";
import { $, say } from "./elements.js";
import { nodeAt, placeAt } from "./paper.js";
import { openWording } from "./wording.js";

const KEYS = {
  arrowleft: "previous", arrowright: "next", a: "accept", r: "reject",
  e: "retype-edit", s: "retype-sentence", o: "others",
};
const KEYS_IN_THE_TEXT = { arrowup: "above", arrowdown: "below" };
const REPEATING = ["previous", "next", "above", "below", "undo", "redo"];

// Puts the controls to work on this review.
export function letDecide(open) {
  const { review } = open;
  const chosenEdit = () => review.at && review.blocks[review.at.block].edits[review.at.edit];
  const chosenSentence = () => review.blocks[review.at.block].sentences[review.at.sentence];
  const placeFor = (edit) => (edit ? placeOf(review, edit.block, edit.index) : review.at);

  // Without `focus`, the focus stays on the button that was pressed, so the choice is spoken.
  function go(at, focus, changed = []) {
    review.at = at;
    if (changed.length) say("");
    open.changed(changed);
    if (!review.at) return;
    const node = nodeAt(review.at);
    if (focus) node.focus({ preventScroll: true });
    else $("spoken").textContent = `${$("place").textContent}: ${node.ariaLabel ?? node.textContent}`;
    node.scrollIntoView({ block: "nearest" });
  }

  // The other edits from the choice on, round the end of the document and back to it.
  function onwards() {
    const { block, edit } = review.at;
    const isLater = (each) => (edit === null ? each.start >= chosenSentence()[0] : each.index > edit);
    const edits = allEdits(review).filter((each) => each.block !== block || each.index !== edit);
    const next = edits.findIndex((each) => each.block > block || (each.block === block && isLater(each)));
    return next < 0 ? edits : [...edits.slice(next), ...edits.slice(0, next)];
  }

  function stepSentence(step) {
    const all = review.blocks.flatMap(({ sentences }, block) => sentences.map((_, sentence) => ({ block, sentence, edit: null })));
    const now = all.findIndex(({ block, sentence }) => block === review.at.block && sentence === review.at.sentence);
    go(all[now + step] ?? all[now], true);
  }

  function decideChosen(state, focus) {
    const chosen = chosenEdit();
    if (!chosen) return;
    const changed = decide(review, state, (edit) => edit === chosen);
    go(placeFor(onwards().find((edit) => edit.state === "open")), focus, changed);
  }

  function decideOpen(state, test = () => true) {
    say("");
    open.changed(decide(review, state, (edit) => edit.state === "open" && test(edit)));
    $("spoken").textContent = $("tally").textContent;
  }

  function retype(title, edit, suggest = false) {
    const { at } = review;
    const block = review.blocks[at.block];
    const span = edit ? [edit.start, edit.end] : chosenSentence();
    const text = edit?.state === "rejected" ? edit.new : reading(block, span);
    const take = (edits, about) => {
      const changed = reword(review, at.block, span, edits, about);
      const index = edit ? block.edits.findIndex((each) => isInside(each, span)) : -1;
      go({ ...at, edit: index < 0 ? null : index }, true, changed);
    };
    openWording({ title, fields: open.fields, block, number: at.block, span, text, suggest, take });
  }

  function replay(step, focus) {
    const changed = step(review);
    if (changed.length) go(review.at, focus, changed);
  }

  const actions = {
    previous: (focus) => go(placeFor(onwards().at(-1)), focus),
    next: (focus) => go(placeFor(onwards()[0]), focus),
    above: () => stepSentence(-1),
    below: () => stepSentence(1),
    accept: (focus) => decideChosen("accepted", focus),
    reject: (focus) => decideChosen("rejected", focus),
    "accept-rest": () => decideOpen("accepted"),
    "reject-rest": () => decideOpen("rejected"),
    "reject-doubtful": () => decideOpen("rejected", isDoubtful),
    "retype-edit": () => chosenEdit() && retype("Retype the edit", chosenEdit()),
    "retype-sentence": () => retype("Retype the sentence"),
    retype: () => actions[chosenEdit() ? "retype-edit" : "retype-sentence"](),
    others: () => retype("Retype the sentence, or pick a suggestion", null, true),
    undo: (focus) => replay(undo, focus),
    redo: (focus) => replay(redo, focus),
  };

  // `detail` counts clicks, and is 0 for a key. The second of a double click would decide an edit unseen.
  for (const name of Object.keys(actions).filter($)) {
    $(name).onclick = ({ detail }) => {
      if (detail < 2 || REPEATING.includes(name)) actions[name](detail > 0);
      else nodeAt(review.at).focus({ preventScroll: true });
    };
  }
  $("paper").onclick = ({ target }) => {
    const at = placeAt(target);
    if (at) go(at, true);
  };
  $("left-list").onclick = ({ target }) => {
    if (target.matches("button")) go({ block: Number(target.value), sentence: 0, edit: null }, true);
  };
  document.onkeydown = (event) => {
    const name = !$("review").hidden && !$("wording").open && review.at && actionFor(event);
    if (!name) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(name)) actions[name](true);
  };
}

function actionFor({ target, key, ctrlKey, metaKey, shiftKey, altKey }) {
  key = key.toLowerCase();
  if (altKey || target.matches("input, select, textarea")) return null;
  if (ctrlKey || metaKey) return key === "z" ? (shiftKey ? "redo" : "undo") : key === "y" && ctrlKey && "redo";
  if (key === "enter" || key === " ") return target.matches("#paper *") && "retype";
  return KEYS[key] ?? (target.matches("#paper *, #name") && KEYS_IN_THE_TEXT[key]);
}
