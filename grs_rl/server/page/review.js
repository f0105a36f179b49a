// Users' text enters the page only as text nodes.

const DOUBTFUL = 0.1;
const MAX_FILE = 24_000_000;
const $ = (id) => document.getElementById(id);

let review = null; // {upload, pasted, paragraphs: [[edit]], edits: [edit], at, unsaved}
let busy = false;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

async function post(path, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  const token = location.hash.match(/^#token=(.+)/)?.[1];
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { method: "POST", headers, body }).catch(() => {
    throw new Error("The server does not answer. Is grs-rl serve still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(refusal.error);
}

// One request at a time. `task` may give a line that says how it went.
async function working(message, task) {
  if (busy) return;
  const show = (status, error = "") => {
    document.body.classList.toggle("busy", busy);
    $("status").textContent = status;
    $("error").textContent = error;
  };
  busy = true;
  show(message);
  const outcome = await task().then((done) => [done ?? ""], (error) => ["", error.message]);
  busy = false;
  show(...outcome);
}

function begin(chosen, pasted) {
  if (review?.unsaved && !confirm("Discard the review that you have not downloaded?")) return;
  return working("Simplifying… A long document can take minutes.", async () => {
    if (chosen.size > MAX_FILE) throw new Error(`${chosen.name} is over ${MAX_FILE / 1e6} MB.`);
    // A copy, since the file may change on disk during the review.
    const file = new File([await chosen.arrayBuffer()], chosen.name);
    const encoding = pasted ? "utf-8" : $("encoding").value;
    const upload = { file, encoding, unwrap: $("unwrap").checked };
    const answer = await (await post("document", upload)).json();
    if (!answer.results.length) throw new Error("There is no text to simplify.");
    lay(answer, upload, pasted);
  });
}

function lay({ results, headings, can_track }, upload, pasted) {
  const paragraphs = [];
  $("paper").replaceChildren();
  results.forEach((result, number) => {
    const block = element(headings[number] ? "h3" : "p");
    paragraphs.push(fill(block, result));
    $("paper").append(block);
    if (result.skipped && result.skipped !== "heading") {
      const note = element("p", `Some of the text above was left alone: ${result.skipped}.`);
      $("paper").append(Object.assign(note, { className: "note" }));
    }
  });
  review = { upload, pasted, paragraphs, edits: paragraphs.flat(), at: 0, unsaved: false };
  review.edits.forEach((edit, at) => {
    edit.node.onclick = () => choose(at);
    paint(edit);
  });
  $("name").textContent = pasted ? "Your text" : upload.file.name;
  $("tracked").hidden = !can_track;
  $("copy").hidden = !pasted || !navigator.clipboard;
  $("panel").hidden = $("bulk").hidden = !review.edits.length;
  turnTo("review");
}

// Offsets count code points, where JavaScript's strings count UTF-16 units.
function fill(block, result) {
  const characters = [...result.source];
  const between = (start, end) => characters.slice(start, end).join("");
  let at = 0;
  const edits = result.edits.map((sent) => {
    const edit = { sent, old: between(sent.start, sent.end), doubtful: sent.risk >= DOUBTFUL, state: "open" };
    edit.node = Object.assign(element("span", ...marked(edit)), { role: "button", tabIndex: -1 });
    block.append(between(at, sent.start), edit.node);
    at = sent.end;
    return edit;
  });
  block.append(between(at));
  return edits;
}

function marked({ old, sent }) {
  return [old && element("del", old), sent.new && element("ins", sent.new)].filter(Boolean);
}

function paint({ node, old, sent, doubtful, state }) {
  const change = !old ? `Add “${sent.new}”` : sent.new ? `“${old}” to “${sent.new}”` : `Cut “${old}”`;
  node.className = `edit ${state}${doubtful ? " doubtful" : ""}`;
  node.ariaLabel = `${change}, ${doubtful ? "doubtful, " : ""}${state}`;
}

function turnTo(view) {
  $("start").hidden = view !== "start";
  $("review").hidden = view !== "review";
  $("resume").hidden = !review;
  if (view === "start") return $("text").focus();
  $("name").focus();
  choose(review.at);
}

function choose(wanted, focus = true) {
  const { edits } = review;
  const count = (test) => edits.filter(test).length;
  const open = count((edit) => edit.state === "open");
  $("tally").textContent = !edits.length
    ? "No edits to suggest."
    : `${edits.length} edit${edits.length > 1 ? "s" : ""}, ${count((edit) => edit.doubtful)} doubtful · ` +
      `${count((edit) => edit.state === "rejected")} rejected · ${open ? `${open} to decide` : "all decided"}`;
  if (!edits.length) return;

  Object.assign(edits[review.at].node, { tabIndex: -1, ariaCurrent: null });
  review.at = (wanted + edits.length) % edits.length;
  const edit = edits[review.at];
  Object.assign(edit.node, { tabIndex: 0, ariaCurrent: "true" });
  const { risk } = edit.sent;
  const judged = risk === 0 ? "from your glossary" : risk === null ? "not judged" : `risk ${Math.max(1, Math.round(risk * 100))}%`;
  const notes = [edit.doubtful ? `doubtful, ${judged}` : judged, edit.state !== "open" && edit.state];
  $("place").textContent = [`Edit ${review.at + 1} of ${edits.length}`, ...notes.filter(Boolean)].join(" · ");
  $("change").replaceChildren(...marked(edit));
  $("panel").className = edit.doubtful ? "doubtful" : "";
  if (focus) edit.node.focus({ preventScroll: true });
  else $("status").textContent = `${$("place").textContent}: ${edit.node.ariaLabel}`;
  edit.node.scrollIntoView({ block: "nearest" });
}

function mark(edits, state) {
  for (const edit of edits) paint(Object.assign(edit, { state }));
  review.unsaved = true;
}

// Then on to the next edit that is still open.
function decide(state, focus) {
  const { edits, at } = review;
  mark([edits[at]], state);
  const later = edits.findIndex((edit, index) => index > at && edit.state === "open");
  const next = later < 0 ? edits.findIndex((edit) => edit.state === "open") : later;
  choose(next < 0 ? at : next, focus);
}

function decideOpen(state, test = () => true) {
  mark(review.edits.filter((edit) => edit.state === "open" && test(edit)), state);
  choose(review.at, false);
}

function saved(track_changes) {
  const kept = review.paragraphs.map((edits) => edits.filter((edit) => edit.state !== "rejected"));
  const edits = JSON.stringify(kept.map((own) => own.map((edit) => edit.sent)));
  return post("save", { ...review.upload, edits, track_changes });
}

function download(tracked) {
  return working("Saving…", async () => {
    const href = URL.createObjectURL(await (await saved(tracked)).blob());
    const name = review.upload.file.name.replace(/(\.[^.]+)?$/, tracked ? "-tracked$1" : "-simplified$1");
    Object.assign(element("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    review.unsaved = false;
    return `Downloaded ${name}.`;
  });
}

const ACTIONS = {
  previous: (focus) => choose(review.at - 1, focus),
  next: (focus) => choose(review.at + 1, focus),
  accept: (focus) => decide("accepted", focus),
  reject: (focus) => decide("rejected", focus),
};
const KEYS = { arrowleft: "previous", arrowright: "next", a: "accept", r: "reject" };

for (const [id, act] of Object.entries(ACTIONS)) $(id).onclick = () => act(false);
$("review").onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !review.edits.length) return;
  const presses = event.target.matches(".edit") && ["Enter", " "].includes(event.key);
  const toggle = review.edits[review.at].state === "accepted" ? "reject" : "accept";
  const act = ACTIONS[presses ? toggle : KEYS[event.key.toLowerCase()]];
  if (!act) return;
  event.preventDefault();
  act(true);
};
$("accept-rest").onclick = () => decideOpen("accepted");
$("reject-rest").onclick = () => decideOpen("rejected");
$("reject-doubtful").onclick = () => decideOpen("rejected", (edit) => edit.doubtful);
$("download").onclick = () => download(false);
$("tracked").onclick = () => download(true);
$("copy").onclick = () =>
  working("Copying…", async () => {
    await navigator.clipboard.writeText(await (await saved(false)).text());
    review.unsaved = false;
    return "Copied.";
  });
$("back").onclick = () => turnTo("start");
$("resume").onclick = () => turnTo("review");
$("open").onclick = () => $("file").click();
$("file").onchange = async () => {
  if ($("file").files.length) await begin($("file").files[0], false);
  $("file").value = "";
};
$("start").onsubmit = (event) => {
  event.preventDefault();
  begin(new File([$("text").value], "text.txt"), true);
};
window.onbeforeunload = (event) => {
  if (review?.unsaved) event.preventDefault();
};
