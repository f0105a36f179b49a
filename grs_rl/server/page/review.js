// Beginning, resuming, downloading and clearing reviews.

import { letDecide } from "./deciding.js";
import { $, complain, element, say } from "./elements.js";
import { OpenReview } from "./open-review.js";
import { chosenOptions, offerServersOptions, showOptions } from "./options.js";
import { allKept, forget, recall } from "./storage.js";

const MAX_FILE = 22_000_000;
const tabs = new BroadcastChannel("reviews");
let open = null;
let isBusy = false;

// One at a time. `task` may give a line that says how it went.
async function working(message, task) {
  if (isBusy) return;
  document.body.classList.toggle("busy", (isBusy = true));
  say(message);
  await task().then((outcome) => say(outcome ?? ""), complain);
  document.body.classList.toggle("busy", (isBusy = false));
}

// The history entry names the review, so that a reload of this tab finds it.
function turnTo(next) {
  open?.close();
  open = next;
  history.replaceState(open?.review.id, "");
  $("start").hidden = Boolean(open);
  $("review").hidden = $("tools").hidden = !open;
  $(open ? "review-options" : "start-options").append($("options"));
  document.body.classList.toggle("reviewing", Boolean(open));
  $("wording").close();
  scrollTo(0, 0);
  if (!open) return listKept();
  const { review } = open;
  tabs.postMessage(review.id);
  $("name").textContent = review.title;
  $("tracked").hidden = !review.canTrack;
  $("copy").hidden = !review.isPasted || !navigator.clipboard;
  showOptions(review);
  letDecide(open);
  open.show();
  $("name").focus();
}

function begin(file, isPasted, encoding) {
  return working("Reading the text…", async () => {
    if (file.size > MAX_FILE) throw new Error(`${file.name} is over ${MAX_FILE / 1e6} MB.`);
    const review = {
      id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
      begun: Date.now(),
      name: file.name,
      title: isPasted ? "Your text" : file.name,
      isPasted,
      reading: { encoding, unwrap: $("unwrap").checked },
      ...chosenOptions(),
      done: [],
      undone: [],
      at: null,
    };
    // A copy, since the file may change on disk during the review.
    const bytes = await file.arrayBuffer();
    await new Promise((resolve, reject) => {
      const next = new OpenReview(review, bytes, () => resolve(turnTo(next)));
      next.work().catch((error) => (review.blocks ? complain(error) : reject(error)));
    });
  });
}

async function resume(id) {
  const [review, bytes] = await recall(id);
  if (!review) return turnTo(null);
  turnTo(new OpenReview(review, bytes));
  if (!review.isStopped) open.goOn();
}

async function clear({ id, title }) {
  if (!confirm(`Clear the review of “${title}” from this browser? This cannot be undone.`)) return;
  tabs.postMessage(id);
  open?.close();
  await open?.flushed();
  await forget(id);
  say("");
  turnTo(null);
}

async function listKept() {
  const reviews = await allKept().catch(() => []);
  const button = (label, act) => element("button", { onclick: () => act().catch(complain) }, label);
  const entry = (review) => {
    const when = new Date(review.begun).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const about = element("p", { className: "note" }, `${when} · ${review.blocks[0].source}`);
    const buttons = [button("Resume", () => resume(review.id)), button("Clear", () => clear(review))];
    return element("li", { className: "row spread small" }, element("div", {}, review.title, about), ...buttons);
  };
  $("kept").hidden = !reviews.length;
  $("reviews").replaceChildren(...reviews.map(entry));
}

function download(tracked) {
  return working("Saving…", async () => {
    const name = open.review.name.replace(/(\.[^.]+)?$/, tracked ? "-tracked$1" : "-simplified$1");
    const href = URL.createObjectURL(await open.saved(tracked));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return `Downloaded ${name}.`;
  });
}

$("download").onclick = () => download(false);
$("tracked").onclick = () => download(true);
$("copy").onclick = () =>
  working("Copying…", async () => {
    await navigator.clipboard.writeText(await (await open.saved(false)).text());
    return "Copied.";
  });
$("stop").onclick = () => open.stop();
$("continue").onclick = () => open.goOn();
$("clear").onclick = () => clear(open.review).catch(complain);
$("back").onclick = async () => {
  if (!(await open.flushed()) && !confirm("This browser could not keep the review. Leave it?")) return;
  say("");
  turnTo(null);
  $("text").focus();
};
$("again").onsubmit = (event) => {
  event.preventDefault();
  say("");
  open.simplifyAgain(chosenOptions()).catch(complain);
};
$("open").onclick = () => $("form").reportValidity() && $("file").click();
$("file").onchange = async ({ target }) => {
  const encoding = $("encoding").value;
  $("encoding").value = "";
  if (target.files.length) await begin(target.files[0], false, encoding);
  target.value = "";
};
$("form").onsubmit = (event) => {
  event.preventDefault();
  begin(new File([$("text").value], "text.txt"), true, "utf-8");
};
// Two tabs would write over each other's decisions.
tabs.onmessage = ({ data }) => {
  if (data !== open?.review.id) return;
  turnTo(null);
  say("That review was opened or cleared in another tab.");
};
window.onbeforeunload = (event) => {
  if (open && !open.isStored) event.preventDefault();
};
window.onhashchange = async () => {
  history.replaceState(open?.review.id, "");
  say("");
  await offerServersOptions().catch(complain);
  if (open) showOptions(open.review);
};
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--top", `${$("top").offsetHeight}px`);
}).observe($("top"));
$("more").open = matchMedia("(min-width: 60rem)").matches;

await offerServersOptions().catch(complain);
if (!open) await (history.state ? resume(history.state) : listKept()).catch(complain);
