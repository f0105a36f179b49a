"use strict";
const PAGE = 25;
const LOW_MEANING = 0.8;
const LOW_OVERLAP = 0.5;
const byId = (id) => document.getElementById(id);
const { sources, systems } = JSON.parse(byId("data").textContent);
const identity = systems.find((system) => system.name === "identity");
let matches = [];
let start = 0;

// Strings become text nodes, so nothing in the data is ever parsed as HTML.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

const plain = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+|\S/gu) ?? [];

// An edit's positions are in code points, which a string's own indices are not.
function marked(source, edits) {
  const letters = Array.from(source);
  const between = (from, to) => letters.slice(from, to).join("");
  const nodes = edits.flatMap(([from, to, added], at) => [
    between(edits[at - 1]?.[1] ?? 0, from),
    ...(from < to ? [element("del", "", between(from, to))] : []),
    ...(added ? [element("ins", "", added)] : []),
  ]);
  return [...nodes, between(edits.at(-1)?.[1] ?? 0)];
}

// By SARI or reward over the source's own, or else by the characters saved.
function gain(system, at) {
  const key = ["sari", "reward"].find((name) => system.scores[name] && identity?.scores[name]);
  return key ? system.scores[key][at] - identity.scores[key][at] : sources[at].length - system.texts[at].length;
}

// By the models that judged the outputs, or else by the share of source words that are left.
function losesMeaning(system, at) {
  const { entailed, faithful, meaning } = system.scores;
  if (entailed || faithful || meaning)
    return entailed?.[at] === 0 || faithful?.[at] === 0 || meaning?.[at] < LOW_MEANING;
  const kept = new Set(plain(system.texts[at]));
  const words = plain(sources[at]);
  return words.filter((word) => kept.has(word)).length < LOW_OVERLAP * words.length;
}

const FILTERS = {
  all: (system, rows) => rows,
  improved: (system, rows) =>
    rows.filter((at) => gain(system, at) > 0).sort((x, y) => gain(system, y) - gain(system, x)),
  lost: (system, rows) => rows.filter((at) => losesMeaning(system, at)),
  unchanged: (system, rows) => rows.filter((at) => plain(system.texts[at]).join() === plain(sources[at]).join()),
};

function searchPath(steps) {
  if (!steps?.length) return [];
  const items = steps.map(([operation, words, text, before, after]) =>
    element("li", "", `${operation} [${words.join(", ")}] ${before.toFixed(2)} → ${after.toFixed(2)}: ${text}`));
  const summary = element("summary", "", `${steps.length} edit${steps.length > 1 ? "s" : ""}`);
  return [element("details", "note", summary, element("ol", "", ...items))];
}

function sentence(at) {
  const lines = systems.filter((system) => system !== identity).flatMap((system) => [
    element("span", "note", system.name),
    element("div", "output", ...marked(sources[at], system.edits[at]), ...searchPath(system.paths[at])),
    element("span", "note", Object.entries(system.scores).map(([name, values]) => `${name} ${values[at]}`).join(" · ")),
  ]);
  const heading = [element("span", "note", `#${at + 1}`), element("span", "source", sources[at]), element("span", "")];
  return element("article", "", ...heading, ...lines);
}

function show(from) {
  start = from;
  const page = matches.slice(start, start + PAGE);
  byId("sentences").replaceChildren(...page.map(sentence));
  byId("position").textContent = page.length ? `${start + 1}–${start + page.length} of ${matches.length}` : "none";
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + PAGE >= matches.length;
}

function select() {
  const system = systems[byId("system").selectedIndex];
  const query = byId("query").value.toLowerCase();
  const found = [...sources.keys()].filter((at) => `${sources[at]}\n${system.texts[at]}`.toLowerCase().includes(query));
  matches = FILTERS[byId("filter").value](system, found);
  show(0);
}

byId("system").append(...systems.map((system) => element("option", "", system.name)));
byId("system").selectedIndex = Math.max(0, systems.findIndex((system) => system !== identity));
for (const id of ["system", "filter", "query"]) byId(id).addEventListener("input", select);
byId("previous").addEventListener("click", () => show(start - PAGE));
byId("next").addEventListener("click", () => show(start + PAGE));
select();
