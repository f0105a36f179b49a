// The document on the page, with each edit in its place.

import { isDoubtful, isInside } from "./decisions.js";
import { $, element } from "./elements.js";
import { measureOf } from "./hardness.js";

const MARKED = ["long_sentence", "hard_word"];
let nodes = [];

export function layPaper(review) {
  $("paper").replaceChildren();
  const containers = new Map();
  nodes = review.blocks.map((block, number) => {
    const node = element(block.heading && !block.nest.length ? "h3" : "p");
    node.dataset.block = number;
    container(containers, block.nest).append(node);
    return node;
  });
  review.blocks.forEach((_, number) => paint(review, number));
}

function container(made, nest) {
  if (!nest.length) return $("paper");
  if (!made.has(`${nest}`)) {
    const [tag, number] = nest.at(-1);
    const [outer, node] = [container(made, nest.slice(0, -1)), element(tag)];
    if (tag === "li") node.value = number;
    // A cell without prose has no block, but holds its column.
    while (tag === "td" && outer.children.length < number - 1) outer.append(element("td"));
    outer.append(tag === "table" ? element("div", { className: "wide" }, node) : node);
    made.set(`${nest}`, node);
  }
  return made.get(`${nest}`);
}

export function nodeAt({ block, sentence, edit }) {
  const own = edit === null ? `[data-sentence="${sentence}"]` : `[data-edit="${edit}"]`;
  return nodes[block].querySelector(own) ?? nodes[block];
}

export function placeAt(target) {
  const [block, sentence, edit] = ["block", "sentence", "edit"].map((key) => {
    const number = target.closest(`[data-${key}]`)?.dataset[key];
    return number === undefined ? null : Number(number);
  });
  return sentence === null ? null : { block, sentence, edit };
}

export function markChosen(at) {
  for (const node of $("paper").querySelectorAll("[aria-current]")) Object.assign(node, { tabIndex: -1, ariaCurrent: null });
  if (at) Object.assign(nodeAt(at), { tabIndex: 0, ariaCurrent: "true" });
}

export function paint(review, number) {
  const [block, node] = [review.blocks[number], nodes[number]];
  const hadFocus = node.contains(document.activeElement);
  node.className = block.worked ? "" : "waiting";
  node.replaceChildren(...contents(block));
  if (block.marker) node.dataset.marker = block.marker;
  if (review.at?.block !== number) return;
  markChosen(review.at);
  if (hadFocus) nodeAt(review.at).focus({ preventScroll: true });
}

export function describe(old, edit) {
  return !old ? `Add “${edit.new}”` : edit.new ? `“${old}” to “${edit.new}”` : `Cut “${old}”`;
}

// The class names at each character of a text.
function classesOf(spans) {
  const classes = [];
  for (const { start, end, kind } of spans) {
    for (let at = start; at < end; at++) classes[at] = `${classes[at] ?? ""} ${kind}`;
  }
  return classes;
}

// Text, in which each run of characters that have the same classes is one node.
function runs(characters, classesAt) {
  const found = [];
  characters.forEach((character, at) => {
    const className = classesAt(at).trim();
    if (found.at(-1)?.className === className) found.at(-1).text += character;
    else found.push({ className, text: character });
  });
  return found.map(({ className, text }) => (className ? element("span", { className }, text) : text));
}

// Formatting goes by places in the source, and flags by places in the text as it now reads.
function contents(block) {
  const characters = [...block.source];
  const spans = (kind) => block[kind].map(([start, end]) => ({ start, end, kind }));
  const formats = classesOf([...spans("styled"), ...spans("opaque")]);
  const { flags = [], terms = [] } = measureOf(block) ?? {};
  const marks = classesOf([
    ...flags.filter((flag) => MARKED.includes(flag.kind)),
    ...terms.map((term) => ({ ...term, kind: "term" })),
  ]);
  let [at, now, next] = [0, 0, 0];

  function read(own, formatAt, isRead) {
    const made = runs(own, (step) => formatAt(step) + ((isRead && marks[now + step]) || ""));
    if (isRead) now += own.length;
    return made;
  }
  function upTo(end, isRead = true) {
    const start = at;
    at = end;
    return read(characters.slice(start, end), (step) => formats[start + step] ?? "", isRead);
  }
  function edited(edit, index) {
    const [old, isRejected] = [characters.slice(edit.start, edit.end).join(""), edit.state === "rejected"];
    const format = formats[edit.start] === formats[edit.end - 1] ? formats[edit.start] : null;
    const [gone, added] = [upTo(edit.end, isRejected), read([...edit.new], () => format ?? "", !isRejected)];
    const node = element("span", { role: "button", tabIndex: -1, className: `edit ${edit.state}` });
    if (old) node.append(element("del", {}, ...gone));
    if (edit.new) node.append(element("ins", {}, ...added));
    node.classList.toggle("doubtful", isDoubtful(edit));
    node.ariaLabel = `${describe(old, edit)}, ${isDoubtful(edit) ? "doubtful, " : ""}${edit.state}`;
    node.dataset.edit = index;
    return node;
  }

  const sentences = block.sentences.flatMap((span, index) => {
    const [before, node] = [upTo(span[0]), element("span", { className: "sentence", tabIndex: -1 })];
    node.dataset.sentence = index;
    for (; block.edits[next] && isInside(block.edits[next], span); next++) {
      node.append(...upTo(block.edits[next].start), edited(block.edits[next], next));
    }
    node.append(...upTo(span[1]));
    return [...before, node];
  });
  return [...sentences, ...upTo(characters.length)];
}
