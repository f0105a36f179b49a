// What is still hard in each block as it now reads. The server measures it.

import { reading } from "./decisions.js";
import { ask } from "./server.js";

const CHARACTERS_A_REQUEST = 20_000;
const measured = new WeakMap();

// As the grade reads it: code or a formula is one easy word.
function prose(block) {
  const characters = [...block.source];
  for (const [start, end] of block.opaque) characters.fill("0", start, end);
  return reading(block, null, characters);
}

// Null while the block has changed since it was measured.
export function measureOf(block) {
  const known = measured.get(block);
  return known?.edits === block.edits ? known : null;
}

export function forgetMeasures(blocks) {
  for (const block of blocks) measured.delete(block);
}

// Measures some of the blocks that need it, and gives them.
export async function measureSome(blocks, { glossary }) {
  let characters = 0;
  const stale = blocks.filter((block) => block.worked && !measureOf(block));
  const some = stale.filter((block, at) => (characters += block.source.length + 1) < CHARACTERS_A_REQUEST || !at);
  if (!some.length) return [];
  const edits = some.map((block) => block.edits);
  const body = JSON.stringify({ texts: some.map(prose), glossary: glossary || null });
  const { results } = await (await ask("measure", { method: "POST", body })).json();
  some.forEach((block, at) => measured.set(block, { ...results[at], edits: edits[at] }));
  return some;
}

// As `grs-rl check` does, without headings or cells of a word or two, unless there is nothing else.
function grade(blocks, countsOf) {
  const some = (all, test) => (all.some(test) ? all.filter(test) : all);
  const counts = some(some(blocks, (block) => !block.heading).map(countsOf), (each) => each.sentences);
  const [sentences, words, syllables] = ["sentences", "words", "syllables"].map((key) =>
    counts.reduce((sum, each) => sum + each[key], 0),
  );
  return words && Math.max(0, (0.39 * words) / Math.max(1, sentences) + (11.8 * syllables) / words - 15.59);
}

export function hardness(blocks) {
  const latest = (block) => measured.get(block) ?? { counts: block.counts, flags: [] };
  const flags = blocks.flatMap((block) => latest(block).flags);
  return {
    before: grade(blocks, (block) => block.counts),
    after: grade(blocks, (block) => latest(block).counts),
    long: flags.filter((flag) => flag.kind === "long_sentence").length,
    hard: flags.filter((flag) => flag.kind === "hard_word").length,
    isCurrent: blocks.every((block) => !block.worked || measureOf(block)),
  };
}
