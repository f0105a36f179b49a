// The level, the target grade and the glossary, as the API's fields.

import { $, complain, element, say } from "./elements.js";
import { ask } from "./server.js";

const MAX_GLOSSARY = 2_500_000;
let table = { name: "", text: "" };

function offer(value, label) {
  Object.assign($("glossary").querySelector(`[value="${value}"]`), { label, hidden: false, disabled: false });
  $("glossary").value = value;
}

export async function offerServersOptions() {
  const { levels, level, glossary } = await (await ask("options")).json();
  $("level").replaceChildren(...levels.map((name) => element("option", { selected: name === level }, name)));
  $("level-field").hidden = !levels.length;
  if (glossary) offer("", `The server's (${glossary})`);
}

export function chosenOptions() {
  const glossary = $("glossary").value === "file" ? table.text : $("glossary").value;
  return { options: { level: $("level").value, grade: $("grade").value, glossary }, glossaryName: table.name };
}

export function showOptions({ options: { level, grade, glossary }, glossaryName }) {
  if (level) $("level").value = level;
  $("grade").value = grade;
  if (["", "none", "plain"].includes(glossary)) $("glossary").value = glossary;
  else useTable({ name: glossaryName, text: glossary });
}

function useTable(opened) {
  table = opened;
  offer("file", table.name);
}

async function openTable(file) {
  if (file.size > MAX_GLOSSARY) throw new Error(`${file.name} is too large for a glossary.`);
  const text = await file.text();
  if (text.includes("\ufffd")) throw new Error(`${file.name} is not UTF-8 text; save it as CSV UTF-8.`);
  await ask("measure", { method: "POST", body: JSON.stringify({ texts: [], glossary: text }) });
  useTable({ name: file.name, text });
  say("");
}

$("open-glossary").onclick = () => $("glossary-file").click();
$("glossary-file").onchange = ({ target }) => {
  if (target.files.length) openTable(target.files[0]).catch(complain);
  target.value = "";
};
