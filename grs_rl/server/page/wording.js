// The dialog in which a span is retyped, or another suggestion is picked for it.

import { applied, cut, reading } from "./decisions.js";
import { $, counted, element } from "./elements.js";
import { post } from "./server.js";
import { marked } from "./summary.js";

const DOUBTS = {
  risky_edit: "it may change the meaning or break the grammar",
  true_names: "it changes a name",
  true_numbers: "it changes a number",
  same_negation: "it changes a negation",
  same_conditions: "it changes a condition",
  same_scope: "it changes what a condition covers",
  same_quotations: "it changes a quotation",
  same_spelling: "it changes a spelling",
  whole_text: "it is not a whole text",
  all_names: "it drops a name",
  all_numbers: "it drops a number",
  all_glosses: "it drops an explanation",
  keep_words: "it drops a term to keep",
};

// `take` gets the span's new edits, and what is to be noted on them.
export function openWording({ title, fields, block, number, span, text, suggest, take }) {
  const leaving = new AbortController();
  const stretch = JSON.stringify({ block: number, start: span[0], end: span[1], edits: applied(block) });
  const asked = async (path, more) => (await post(path, { ...fields, stretch, ...more }, leaving.signal)).json();
  const refuse = (error) => {
    if (!leaving.signal.aborted) $("refusal").textContent = error.message;
  };
  const close = () => {
    leaving.abort();
    $("wording").close();
    // The browser cannot give the focus back to an edit that has been drawn again meanwhile.
    if (document.activeElement.matches("body, #wording *")) $("paper").querySelector('[aria-current="true"]')?.focus();
  };
  const finish = (edits, about) => {
    close();
    take(edits, about);
  };

  function offer({ edits, doubts }) {
    const held = doubts.length > 0;
    const button = element("button", { type: "button", className: held ? "doubtful" : "" });
    const why = doubts.map((doubt) => DOUBTS[doubt] ?? doubt).join("; ");
    if (held) button.append(element("strong", {}, `Doubtful, and held back: ${why}.`));
    button.append(element("span", {}, ...marked(block.source, span, edits)));
    button.onclick = () => finish(edits, { held });
    return element("li", {}, button);
  }

  async function listSuggestions() {
    const others = (await asked("suggest")).suggestions.filter((each) => each.text !== reading(block, span));
    $("searching").textContent = others.length ? `${counted(others.length, "other suggestion")}:` : "There is no other suggestion for this sentence.";
    $("suggestions").replaceChildren(...others.map(offer));
  }

  $("wording-title").textContent = title;
  $("original").textContent = span[0] < span[1] ? `Original: ${cut(block.source, ...span)}` : "Words to add";
  $("words").value = text;
  $("words").readOnly = false;
  $("refusal").textContent = "";
  $("searching").textContent = suggest ? "Looking for other suggestions…" : "";
  $("suggestions").replaceChildren();
  $("cancel").onclick = $("wording").oncancel = close;
  $("wording-form").onsubmit = async (event) => {
    event.preventDefault();
    if ($("words").readOnly) return;
    $("words").readOnly = true;
    await asked("reword", { text: $("words").value }).then(({ edits }) => finish(edits, { own: true }), refuse);
    $("words").readOnly = false;
  };
  $("wording").showModal();
  if (!suggest) return;
  listSuggestions().catch((error) => {
    if (!leaving.signal.aborted) $("searching").textContent = error.message;
  });
}

$("words").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (!event.repeat) $("wording-form").requestSubmit();
};
