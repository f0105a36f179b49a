// A review's edits, and the history of what was decided about them.
//
// A block has `source`, `sentences` ([start, end]) and `edits`, each "open", "accepted" or
// "rejected". A place is {block, sentence, edit}, where `edit` is null for a whole sentence.
// Offsets count code points, where JavaScript's strings count UTF-16 units.

const DOUBTFUL = 0.03;

export const isDoubtful = (edit) => edit.held || edit.risk >= DOUBTFUL;
export const applied = (block) => block.edits.filter((edit) => edit.state !== "rejected");
export const isInside = (edit, [start, end]) => start <= edit.start && edit.end <= end;
const sharePlace = (a, b) => a.start === b.start && a.end === b.end;
const overlap = (a, b) => a.start < b.end && b.start < a.end;
export const cut = (text, start, end) => [...text].slice(start, end).join("");

// How a span reads with the edits that are not rejected.
export function reading(block, span, characters = [...block.source]) {
  let [at, end] = span ?? [0, characters.length];
  const pieces = [];
  for (const edit of applied(block).filter((each) => !span || isInside(each, span))) {
    pieces.push(characters.slice(at, edit.start).join(""), edit.new);
    at = edit.end;
  }
  return pieces.join("") + characters.slice(at, end).join("");
}

export function placeOf(review, block, edit) {
  const { sentences, edits } = review.blocks[block];
  return { block, sentence: sentences.findIndex((span) => isInside(edits[edit], span)), edit };
}

export function allEdits(review) {
  return review.blocks.flatMap(({ edits }, block) => edits.map((edit, index) => ({ ...edit, block, index })));
}

// One step of the history. `changed` has the new edits of some blocks, by their numbers.
export function record(review, changed) {
  const blocks = [...changed]
    .map(([number, after]) => ({ number, before: review.blocks[number].edits, after }))
    .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
  if (!blocks.length) return [];
  review.undone = [{ blocks, at: review.at }];
  return redo(review);
}

export const undo = (review) => replay(review, review.done, review.undone, "before");
export const redo = (review) => replay(review, review.undone, review.done, "after");

// Gives the numbers of the blocks that changed.
function replay(review, from, to, side) {
  const step = from.pop();
  if (!step) return [];
  to.push(step);
  for (const change of step.blocks) review.blocks[change.number].edits = change[side];
  review.at = step.at;
  return step.blocks.map((change) => change.number);
}

export function touched(review) {
  return new Set([...review.done, ...review.undone].flatMap((step) => step.blocks.map((b) => b.number)));
}

export function decide(review, state, test) {
  const decided = (edit) => (test(edit) ? { ...edit, state } : edit);
  const blocks = [...review.blocks.entries()].filter(([, block]) => block.edits.some(test));
  return record(review, blocks.map(([number, block]) => [number, block.edits.map(decided)]));
}

// A span takes these edits. Its others are rejected, or go if they are in the way.
export function reword(review, number, span, edits, about) {
  const old = review.blocks[number].edits;
  const isSame = (a, b) => sharePlace(a, b) && a.new === b.new;
  const taken = edits.map((edit) => ({
    ...(old.find((each) => isSame(each, edit)) ?? { ...edit, ...about }),
    state: "accepted",
  }));
  const others = old
    .filter((each) => !taken.some((edit) => sharePlace(each, edit) || overlap(each, edit)))
    .map((each) => (isInside(each, span) ? { ...each, state: "rejected" } : each));
  return record(review, [[number, [...others, ...taken].sort((a, b) => a.start - b.start || a.end - b.end)]]);
}
