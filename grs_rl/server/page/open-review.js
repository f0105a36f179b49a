// The open review: the server's work on it, and keeping it drawn, measured and stored.

import { applied, placeOf, touched } from "./decisions.js";
import { $, complain, say } from "./elements.js";
import { forgetMeasures, measureSome } from "./hardness.js";
import { layPaper, markChosen, paint } from "./paper.js";
import { arrivals, post } from "./server.js";
import { keep } from "./storage.js";
import { showSummary } from "./summary.js";

const unworked = () => ({ worked: false, sentences: [], edits: [], unplaced: [], skipped: null });

// The task never runs twice at once, and runs again if it was asked for meanwhile.
function oneAtATime(task) {
  let [running, isWanted] = [null, false];
  async function run() {
    while (isWanted) {
      isWanted = false;
      await task().catch(complain);
    }
    running = null;
  }
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}

export class OpenReview {
  #work = null;
  #isClosed = false;
  #changes = 0;
  #stored = 0;
  #unstoredBytes;

  // A new review has no blocks until the server has read its file.
  constructor(review, bytes, onOutline) {
    Object.assign(this, { review, onOutline, file: new File([bytes], review.name) });
    this.#unstoredBytes = review.blocks ? null : bytes;
  }

  get fields() {
    return { file: this.file, ...this.review.reading, ...this.review.options };
  }

  get isWorking() {
    return this.#work !== null;
  }

  get isStored() {
    return this.#stored === this.#changes;
  }

  async flushed() {
    await this.#store();
    return this.isStored;
  }

  show() {
    layPaper(this.review);
    this.changed();
  }

  close() {
    this.#isClosed = true;
    this.#work?.abort();
  }

  // After any change, with the numbers of the blocks whose edits changed.
  changed(numbers = []) {
    const { review } = this;
    if (this.#isClosed) return;
    if (review.at && !review.blocks[review.at.block].edits[review.at.edit]) review.at = { ...review.at, edit: null };
    if (review.at && !review.blocks[review.at.block].worked) review.at = null;
    if (!review.at) this.#chooseFirst();
    for (const number of numbers) paint(review, number);
    markChosen(review.at);
    showSummary(review, this.isWorking);
    this.#changes++;
    this.#store();
    this.#measure();
  }

  #chooseFirst() {
    const { review } = this;
    const edited = review.blocks.findIndex((block) => block.edits.length);
    const first = this.isWorking ? -1 : review.blocks.findIndex((block) => block.sentences.length);
    if (edited >= 0) review.at = placeOf(review, edited, 0);
    else if (first >= 0) review.at = { block: first, sentence: 0, edit: null };
  }

  #store = oneAtATime(async () => {
    const changes = this.#changes;
    await keep(this.review, this.#unstoredBytes).catch((error) => {
      throw new Error(`This browser cannot keep the review (${error.message}). Download it before you leave.`);
    });
    [this.#stored, this.#unstoredBytes] = [changes, null];
  });

  #measure = oneAtATime(async () => {
    const { review } = this;
    while (!this.#isClosed) {
      const { options } = review;
      const measured = await measureSome([...review.blocks, ...review.margins], options);
      if (!measured.length || this.#isClosed) return;
      if (options !== review.options) forgetMeasures(measured);
      const own = new Set(measured);
      review.blocks.forEach((block, number) => own.has(block) && paint(review, number));
      showSummary(review, this.isWorking);
    }
  });

  // Has the server work on these blocks, or on all of a new review.
  async work(numbers, chosen = {}) {
    this.#work?.abort();
    const work = (this.#work = new AbortController());
    const fields = { ...this.fields, ...chosen.options, ...(numbers && { blocks: JSON.stringify(numbers) }) };
    try {
      for await (const lines of arrivals(await post("review", fields, work.signal))) {
        if (lines[0].blocks) this.#begin(lines.shift(), numbers, chosen);
        const done = lines.filter((line) => !line.error).map((line) => this.#arrived(line));
        this.changed(done);
        if (lines.at(-1)?.error) throw new Error(lines.at(-1).error);
      }
    } finally {
      if (this.#work === work) this.#work = null;
      if (this.review.blocks) this.changed();
    }
  }

  // Nothing changes before this, so a request that is refused costs the review nothing.
  #begin({ blocks, margins, can_track }, numbers, chosen) {
    const { review } = this;
    if (!blocks.length) throw new Error("There is no text to simplify.");
    Object.assign(review, chosen, { isStopped: false });
    if (!review.blocks) {
      review.blocks = blocks.map((block) => ({ ...block, ...unworked() }));
      review.margins = margins.map((source) => ({ ...unworked(), source, opaque: [], worked: true }));
      review.canTrack = can_track;
      return this.onOutline();
    }
    const decided = touched(review);
    if ($("wording").open) decided.add(review.at.block);
    for (const number of numbers.filter((each) => !decided.has(each))) {
      Object.assign(review.blocks[number], unworked());
    }
    forgetMeasures([...review.blocks, ...review.margins]);
    this.changed(numbers);
  }

  #arrived({ block: number, edits, ...rest }) {
    const block = this.review.blocks[number];
    const open = edits.map((edit) => ({ ...edit, state: "open" }));
    if (!block.worked) Object.assign(block, rest, { edits: open, worked: true });
    return number;
  }

  goOn() {
    const waiting = this.review.blocks.flatMap((block, number) => (block.worked ? [] : [number]));
    if (!waiting.length) return;
    say("");
    this.work(waiting).catch(complain);
    this.changed();
  }

  stop() {
    this.review.isStopped = true;
    this.#work?.abort();
  }

  simplifyAgain(chosen) {
    const decided = touched(this.review);
    return this.work([...this.review.blocks.keys()].filter((number) => !decided.has(number)), chosen);
  }

  // If something is decided while the server writes, it writes again.
  async saved(track_changes) {
    const now = () => JSON.stringify(this.review.blocks.map(applied));
    for (;;) {
      if (this.isWorking) throw new Error("Some paragraphs are still being simplified. Wait for them, or press Stop.");
      const edits = now();
      const blob = await (await post("save", { ...this.fields, edits, track_changes, strict: true })).blob();
      if (edits === now()) return blob;
    }
  }
}
