// Keeps the page and the server in step. Requests go one at a time, in the order of the keys.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const POLL_MS = 4000;
const PATIENCE_MS = 90000;
const UNREACHABLE =
  "The server does not answer. If it has stopped, start `grader review` again and open the new address.";
const FOCUSABLE = "a, button, summary";
const CLOCK = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

let desk = null;
// Polling leaves these alone: another TA's change must be acknowledged before it is replaced.
let seen = new Map();
const undoable = [];
const underWay = new Set();
const shown = new Map();
let queue = Promise.resolve();
let failures = 0;
let troubleAbout = null;
let nextPoll = null;

export function enqueue(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

export function say(words) {
  one("#saving").textContent = words;
}

/** The banner stays until what it is about succeeds, or Escape is pressed. */
export function trouble(words, about = null) {
  Object.assign(one("#trouble"), { textContent: words, hidden: !words });
  troubleAbout = about;
}

export async function call(address, body) {
  const options = { referrerPolicy: "same-origin", signal: AbortSignal.timeout(PATIENCE_MS) };
  if (body) {
    const headers = { "Content-Type": "application/json" };
    Object.assign(options, { method: "POST", headers, body: JSON.stringify(body) });
  }
  const response = await fetch(address, options).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.headers.get("Content-Type") === "application/json") return response.json();
  if (!response.ok) throw new Error(await response.text());
}

/** Resolves to whether the TA chose `yes`. */
export function ask({ title, text, no, yes }) {
  const dialog = one("#question");
  one("#question-title").textContent = title;
  one("#question-text").textContent = text;
  one("[value=no]", dialog).textContent = no;
  one("[value=yes]", dialog).textContent = yes;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

async function send(edits) {
  const answer = await call(desk.dataset.marks, {
    files: desk.dataset.files,
    edits: edits.map((edit) => ({ ...edit, seen: seen.get(edit.key) ?? 0 })),
  });
  if (answer.html) {
    const before = edits.map(({ key }) => ({ key, restore: seen.get(key) ?? 0 }));
    for (const [key, version] of Object.entries(answer.versions)) seen.set(key, version);
    show(answer.html);
    return before;
  }
  await refresh();
  const replace = await ask({
    title: "This has changed since you opened the page",
    text: answer.said,
    no: "Keep theirs",
    yes: "Replace it with mine",
  });
  seen.set(answer.key, answer.version);
  if (replace) return send(edits);
  // Of several scores, the others are still wanted.
  const rest = edits.filter(({ key }) => key !== answer.key && key.startsWith("score:"));
  return rest.length ? send(rest) : null;
}

function saving(edits, task) {
  underWay.add(edits);
  say("Saving…");
  return enqueue(async () => {
    try {
      const words = await task();
      if (underWay.size === 1) say(words);
    } catch (error) {
      failures += 1;
      say("Not saved");
      throw error;
    } finally {
      underWay.delete(edits);
    }
  });
}

export const isUnderWay = (key) => [...underWay].flat().some((edit) => edit.key === key);

/** Rejects with a message for the TA. */
export function save(edits) {
  return saving(edits, async () => {
    const before = await send(edits);
    if (!before) return "Kept theirs";
    undoable.push(before.reverse());
    if (edits.some(({ key }) => key === troubleAbout)) trouble("");
    return "Saved";
  });
}

export function saveOrWarn(edits) {
  return save(edits).catch((error) => trouble(`Not saved. ${error.message}`, edits[0].key));
}

export function undo() {
  return saving([], async () => {
    if (!undoable.length) return "Nothing to undo";
    const undone = await send(undoable.at(-1));
    undoable.pop();
    return undone ? "Undone" : "Kept theirs";
  }).catch((error) => trouble(`Not undone. ${error.message}`));
}

/** Resolves, once all that is under way has ended, to whether it was saved. */
export async function settled() {
  const before = failures;
  await queue;
  return failures === before;
}

async function refresh() {
  if (!desk) return;
  const answer = await call(desk.dataset.marks);
  if (answer.files !== desk.dataset.files) {
    throw new Error("The student's files have changed. Reload the page.");
  }
  show(answer.html);
}

async function poll() {
  await enqueue(refresh).then(
    () => troubleAbout === poll && trouble(""),
    (error) => one("#trouble").hidden && trouble(error.message, poll),
  );
  pollLater();
}

function pollLater() {
  clearTimeout(nextPoll);
  nextPoll = setTimeout(poll, POLL_MS);
}

function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const part of [...template.content.children]) {
    const source = part.innerHTML;
    if (shown.get(part.id) === source) continue;
    shown.set(part.id, source);
    for (const time of all("time", part)) time.textContent = CLOCK.format(new Date(time.dateTime));
    if (part.id === "notes") placeNotes([...part.children]);
    else fill(document.getElementById(part.id), part);
  }
  document.dispatchEvent(new Event("shown"));
}

function fill(target, part) {
  const open = new Map(all("details", target).map((fold) => [fold.dataset.name, fold.open]));
  for (const fold of all("details", part)) fold.open = open.get(fold.dataset.name) ?? fold.open;
  const focused = all(FOCUSABLE, target).indexOf(document.activeElement);
  target.replaceChildren(...part.childNodes);
  all(FOCUSABLE, target)[focused]?.focus({ preventScroll: true });
}

/** Each goes under its line, else at the top of its file, else above all the files. */
function placeNotes(notes) {
  for (const old of all(".note")) old.remove();
  for (const note of notes.reverse()) {
    const [number, line] = JSON.parse(note.dataset.place);
    const file = one(`[data-document="${number}"]`);
    const row = file && one(`[data-line="${line}"]`, file);
    if (row || (file && !line)) one(".place", note).remove();
    if (file) (row ?? one("header", file)).after(note);
    else one("#general").prepend(note);
  }
}

/** Called again for each page that is turned to. */
export function start() {
  desk = one("#desk");
  seen = new Map(Object.entries(JSON.parse(desk?.dataset.versions ?? "{}")));
  undoable.length = 0;
  shown.clear();
  if (desk) show(one("#marks").innerHTML);
  pollLater();
}

/** Puts another page in this one's place, and returns its address. */
export async function turnTo(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw new Error(await response.text());
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  one("noscript", page).remove();
  document.title = page.title;
  document.body.replaceWith(page.body);
  return response.url;
}

addEventListener("beforeunload", (event) => underWay.size && event.preventDefault());
