"use strict";
const PAGE = 25;
const CONTROLS = ["system", "filter", "order", "query"];
const SWITCHES = ["whole", "plain"];
const LETTER = "[\\p{L}\\p{N}]";
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const { sources, systems, first, lowest } = JSON.parse(byId("data").textContent);
for (const system of systems) system.scores = new Map(system.scores);
const baseline = systems.find((system) => system.baseline);
const chosen = () => systems[byId("system").selectedIndex];
const others = systems.filter((system) => system !== baseline);
const shown = () => [chosen(), ...others.filter((system) => system !== chosen() && system.box.checked)];
let matches = [];
let page = 0;
let pattern = null;

// Strings become text nodes, so nothing in the data is ever parsed as HTML.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

const contains = (text) => text.search(pattern) >= 0;
const hits = (text) => (pattern ? [...text.matchAll(pattern)] : []).map((m) => [m.index, m.index + m[0].length]);

// `piece` stands at `offset` in the text in which `found` were found, and a hit may run past it.
function highlighted(piece, found = hits(piece), offset = 0) {
  const nodes = [];
  let done = 0;
  for (const hit of found) {
    const [from, to] = hit.map((at) => Math.min(Math.max(at - offset, 0), piece.length));
    if (from === to) continue;
    nodes.push(piece.slice(done, from), element("mark", "", piece.slice(from, to)));
    done = to;
  }
  return [...nodes, piece.slice(done)];
}

// An edit's positions are in code points, which a string's own indices are not.
function marked(source, text, edits) {
  const letters = Array.from(source);
  const found = hits(text);
  const nodes = [];
  let [read, written] = [0, 0];
  const write = (piece) => highlighted(piece, found, (written += piece.length) - piece.length);
  for (const [from, to, added] of edits) {
    nodes.push(...write(letters.slice(read, from).join("")));
    if (from < to) nodes.push(element("del", "", ...highlighted(letters.slice(from, to).join(""))));
    if (added) nodes.push(element("ins", "", ...write(added)));
    read = to;
  }
  return [...nodes, ...write(letters.slice(read).join(""))];
}

const stepTexts = (system, at) => (system.paths[at] ?? []).map(([, , text]) => text);

function searchPath(system, at) {
  const steps = system.paths[at];
  if (!steps?.length) return [];
  const items = steps.map(([operation, words, text, before, after]) =>
    element("li", "", `${operation} [${words.join(", ")}] ${before.toFixed(2)} → ${after.toFixed(2)}: `, ...highlighted(text)));
  const summary = element("summary", "", `${steps.length} step${steps.length > 1 ? "s" : ""} of search`);
  const details = element("details", "note", summary, element("ol", "", ...items));
  details.open = Boolean(pattern) && ![sources[at], system.texts[at]].some(contains) && stepTexts(system, at).some(contains);
  return [details];
}

function scores(system, at) {
  const values = [...system.scores].map(([name, column]) => `${name}\u00a0${+column[at].toFixed(2)}`);
  return [...values, ...(system.tags[at].includes("lost") ? ["meaning\u00a0lost"] : [])].join(" · ");
}

function output(system, at) {
  if (byId("plain").checked) return highlighted(system.texts[at]);
  return marked(sources[at], (system.respelled ?? system.texts)[at], system.edits[at]);
}

function sentence(at) {
  const lines = shown().map((system) =>
    element(
      "div",
      system === chosen() ? "line chosen" : "line",
      element("span", "note", system.name),
      element("div", "", element("div", "output", ...output(system, at)), ...searchPath(system, at)),
      element("span", "note scores", scores(system, at)),
    ));
  const source = element("div", "source", ...highlighted(sources[at]));
  return element("article", "", element("div", "line", element("span", "note", `#${at + 1}`), source), ...lines);
}

// Each order is the score that it needs, and a number by which sentences are sorted, lowest first.
function orders() {
  const merit = (system, name, at) => (lowest.includes(name) ? -1 : 1) * system.scores.get(name)[at];
  const names = [...baseline.scores.keys()];
  return new Map([
    ["as in the test set", [null, (system, at) => at]],
    ...names.map((name) => [`worst ${name} first`, [name, (system, at) => merit(system, name, at)]]),
    [`best ${names[0]} first`, [names[0], (system, at) => -merit(system, names[0], at)]],
    ["most improved first", [names[0], (system, at) => merit(baseline, names[0], at) - merit(system, names[0], at)]],
  ]);
}
const ORDERS = orders();

function select() {
  const [system, tag, query] = [chosen(), byId("filter").value, byId("query").value.trim()];
  const [score, order] = ORDERS.get(byId("order").value);
  const canSort = !score || system.scores.has(score);
  const rank = canSort ? order : (system, at) => at;
  const literal = query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  pattern = query ? new RegExp(byId("whole").checked ? `(?<!${LETTER})${literal}(?!${LETTER})` : literal, "giu") : null;
  const searched = shown();
  const texts = (at) => [sources[at], ...searched.flatMap((each) => [each.texts[at], each.respelled?.[at] ?? "", ...stepTexts(each, at)])];
  const respelled = byId("plain").checked ? [] : searched.filter((each) => each.respelled);
  byId("notice").textContent = [
    ...(canSort ? [] : [`Not sorted: the ${system.name} has no ${score}, which needs other references for every sentence.`]),
    ...respelled.map((each) => `${each.name} is lower-cased or tokenised, and is shown in the source's case and spacing.`),
  ].join(" ");
  matches = [...sources.keys()]
    .filter((at) => (tag === "all" || system.tags[at].includes(tag)) && (!pattern || texts(at).some(contains)))
    .sort((one, other) => rank(system, one) - rank(system, other));
  for (const row of document.querySelector("tbody").rows) row.classList.toggle("chosen", row.cells[0].textContent === system.row);
}

function show(wanted) {
  page = Math.max(0, Math.min(wanted, Math.ceil(matches.length / PAGE) - 1));
  const start = page * PAGE;
  const listed = matches.slice(start, start + PAGE);
  byId("sentences").replaceChildren(...listed.map(sentence));
  const position = listed.length ? `${start + 1}–${start + listed.length} of ${matches.length}` : "No sentence matches.";
  for (const node of all(".position")) node.textContent = position;
  for (const button of all(".previous")) button.disabled = page === 0;
  for (const button of all(".next")) button.disabled = start + PAGE >= matches.length;
}

// The view is kept in the address, so that Back, a reload and a shared link all give it again.
function remember() {
  const state = new URLSearchParams([...CONTROLS.map((id) => [id, byId(id).value]), ["page", page + 1]]);
  for (const id of SWITCHES) if (byId(id).checked) state.append(id, 1);
  for (const system of others) if (!system.box.checked) state.append("hide", system.row);
  history.replaceState(null, "", `#${state}`);
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  const best = systems.findIndex((system) => system.row === first);
  for (const [id, usual] of [["system", best], ["filter", 0], ["order", 0]]) {
    const saved = [...byId(id).options].findIndex((option) => option.value === state.get(id) && !option.disabled);
    byId(id).selectedIndex = saved < 0 ? usual : saved;
  }
  byId("query").value = state.get("query") ?? "";
  for (const id of SWITCHES) byId(id).checked = state.has(id);
  for (const system of others) system.box.checked = !state.getAll("hide").includes(system.row);
  select();
  show((parseInt(state.get("page")) || 1) - 1);
  if ([...CONTROLS, "page"].some((id) => state.has(id))) byId("browser").scrollIntoView();
}

function turn(by) {
  show(page + by);
  remember();
  // Left on the button, Space would turn another page where it should scroll this one.
  byId("sentences").focus({ preventScroll: true });
  byId("sentences").previousElementSibling.scrollIntoView();
}

byId("system").append(...systems.map((system) => new Option(system.name, system.row)));
byId("order").append(...[...ORDERS.keys()].map((name) => new Option(name)));
for (const system of others) {
  system.box = Object.assign(element("input", ""), { type: "checkbox" });
  byId("listed").append(element("label", "", system.box, system.name));
}
for (const id of [...CONTROLS, ...SWITCHES, "listed"]) {
  byId(id).addEventListener("input", () => {
    select();
    show(0);
    remember();
  });
}
for (const button of all(".previous")) button.addEventListener("click", () => turn(-1));
for (const button of all(".next")) button.addEventListener("click", () => turn(1));
addEventListener("hashchange", restore);
restore();
