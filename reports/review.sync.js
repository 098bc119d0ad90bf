// Keeps the page and the server in step. Requests go one at a time, in the order of the keys.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const POLL_MS = 4000;
const PATIENCE_MS = 90000;
const UNREACHABLE =
  "The server does not answer. Trying again is safe: nothing counts twice. " +
  "If it has stopped, start `grader review` again and open the new address.";
const FOCUSABLE = "a, button, summary";
const CLOCK = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

let desk = null;
// Polling leaves these alone: another TA's change must be acknowledged before it is replaced.
let seen = new Map();
// For each comment in the bank, how far into the journal the TA knows who got it.
const reach = new Map();
// The edits that take each change back. They name the version that it made, and undo no other.
const undoable = [];
// For each draft, the keys of the comments that it made, of which the TA may not have heard.
const leftBy = new WeakMap();
const underWay = new Set();
const shown = new Map();
let queue = Promise.resolve();
// The request whose answer never came. Nothing else is sent until its fate is known.
let unanswered = null;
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

/** The request may or may not have been carried out. */
class NoAnswer extends Error {}

export async function call(address, body) {
  const options = { referrerPolicy: "same-origin", signal: AbortSignal.timeout(PATIENCE_MS) };
  if (body) {
    const headers = { "Content-Type": "application/json" };
    Object.assign(options, { method: "POST", headers, body: JSON.stringify(body) });
  }
  const lost = (cause) => {
    throw new NoAnswer(UNREACHABLE, { cause });
  };
  const response = await fetch(address, options).catch(lost);
  if (response.headers.get("Content-Type") === "application/json") return response.json().catch(lost);
  if (response.ok) return;
  const words = await response.text().catch(lost);
  throw response.status >= 500 ? new NoAnswer(words) : new Error(words);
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

const kindOf = (key) => key.split(":")[0];
const isComment = (key) => ["comment", "reuse"].includes(kindOf(key));

/** A comment's edits belong together. Of any others, the rest are still wanted. */
const without = (key, edits) => (isComment(key) ? [] : edits.filter((edit) => edit.key !== key));

/** `saved` gets the new versions, now or whenever it turns out that the edits were saved. */
async function post(edits, undo, saved) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const latest = (key) => reach.get(key) ?? Number(desk.dataset.latest);
  const known = edits.map((edit) => ({ seen: seen.get(edit.key) ?? 0, latest: latest(edit.key), ...edit }));
  const attempt = () => call(desk.dataset.marks, { id, undo, files: desk.dataset.files, edits: known });
  try {
    const answer = await attempt().catch((error) => {
      // A dropped connection is worth one more try at once.
      if (error.cause instanceof TypeError) return attempt();
      throw error;
    });
    if (answer.html) accept(answer, saved);
    return answer;
  } catch (error) {
    if (error instanceof NoAnswer) unanswered = { id, undo, saved, about: edits[0].key };
    throw error;
  }
}

function accept(answer, saved) {
  saved(answer.versions);
  for (const [key, version] of Object.entries(answer.versions)) seen.set(key, version);
  if (answer.files === desk.dataset.files) show(answer.html);
  if (answer.remark) trouble(answer.remark);
}

/** Finds out what became of the request that got no answer, if there is one. */
async function learnFate() {
  if (!unanswered) return null;
  const { id, undo, saved, about } = unanswered;
  const answer = await call(desk.dataset.marks, { id, files: desk.dataset.files, edits: [] });
  unanswered = null;
  const arrived = Boolean(answer.remark) || Object.keys(answer.versions).length > 0;
  if (arrived) {
    if (troubleAbout === (undo ? undoable : about)) trouble("");
    accept(answer, saved);
    if (!underWay.size) say(undo ? "Undone" : "Saved");
  }
  return { undo, arrived };
}

/** Resolves to whether a change in the bank is to reach those who got the comment meanwhile. */
async function mayReach({ key, said, latest }, edits) {
  const deletes = edits.some((edit) => edit.key === key && edit.restore === 0);
  const yes = await ask({
    title: "More students have this comment now",
    text: said,
    no: "Leave it as it is",
    yes: deletes ? "Take it back from them too" : "Change it for them too",
  });
  if (yes) reach.set(key, latest);
  return yes;
}

async function mayReplace({ key, said, version }) {
  const yes = await ask({
    title: "This has changed since you opened the page",
    text: said,
    no: "Keep theirs",
    yes: "Replace it with mine",
  });
  seen.set(key, version);
  return yes;
}

/** Resolves to whether anything was saved. */
async function send(edits, draft) {
  if (!edits.length) return false;
  const answer = await post(edits, false, (versions) => {
    const back = edits.map(({ key }) => ({ key, restore: seen.get(key) ?? 0, seen: versions[key] }));
    const made = back.filter(({ key, restore }) => !restore && (isComment(key) || kindOf(key) === "reusable"));
    leftBy.set(draft, [...(leftBy.get(draft) ?? []), ...made.map(({ key }) => key)]);
    const repeats = (edit) =>
      edit.restore === edit.seen && undoable.at(-1)?.some((last) => last.seen === edit.seen);
    if (!back.every(repeats)) undoable.push(back.reverse());
  });
  if (answer.html) return true;
  await refresh();
  const insist = await (answer.latest ? mayReach(answer, edits) : mayReplace(answer));
  return send(insist ? edits : without(answer.key, edits), draft);
}

/** A second try at a comment takes the place of the first, whatever was changed in between. */
function inPlaceOf(left, edits) {
  const renamed = (key) => (!seen.has(key) && left.find((old) => kindOf(old) === kindOf(key))) || key;
  const again = edits.map(({ key, source, ...rest }) => ({ key: renamed(key), source: source && renamed(source), ...rest }));
  const dropped = left.filter((old) => isComment(old) && !again.some(({ key }) => key === old));
  return [...dropped.map((key) => ({ key, restore: 0 })), ...again];
}

/** Takes back what is still as this TA left it. */
async function takeBack(edits) {
  const answer = await post(edits, true, (versions) => {
    undoable.pop();
    for (const { key, restore } of edits) {
      const earlier = undoable.flat().filter((edit) => edit.key === key && edit.seen === restore);
      for (const edit of earlier) edit.seen = versions[key] ?? edit.seen;
    }
  });
  if (answer.html) return "Undone";
  await refresh();
  if (!answer.latest) trouble(`Left as it is, since ${answer.said}`);
  else if (await mayReach(answer, edits)) return takeBack(edits);
  const rest = without(answer.key, edits);
  if (rest.length) return takeBack(rest);
  undoable.pop();
  return "Kept theirs";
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

/** Rejects with a message for the TA. Every try at the same comment passes the same `draft`. */
export function save(edits, draft = {}) {
  return saving(edits, async () => {
    await learnFate();
    if (!(await send(inPlaceOf(leftBy.get(draft) ?? [], edits), draft))) return "Kept theirs";
    if (edits.some(({ key }) => key === troubleAbout)) trouble("");
    return "Saved";
  });
}

export function saveOrWarn(edits) {
  return save(edits).catch((error) => trouble(`Not saved. ${error.message}`, edits[0].key));
}

export function undo() {
  return saving([], async () => {
    const lost = await learnFate();
    if (troubleAbout === undoable) trouble("");
    // Neither a second try at an undo, nor the undo of what was never saved, may go further back.
    if (lost?.undo && lost.arrived) return "Undone";
    if (lost && !lost.undo && !lost.arrived) return "The last change was not saved";
    if (!undoable.length) return "Nothing to undo";
    const last = undoable.at(-1);
    return takeBack(last).catch((error) => {
      // What is refused would be refused again, and bar the way to the earlier changes.
      if (!(error instanceof NoAnswer) && undoable.at(-1) === last) undoable.pop();
      throw error;
    });
  }).catch((error) => trouble(`Not undone. ${error.message}`, undoable));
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
  await enqueue(() => learnFate().then(refresh)).then(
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
  reach.clear();
  shown.clear();
  if (desk) show(one("#marks").innerHTML);
  pollLater();
}

/** Puts another page in this one's place, and returns its address. */
export async function turnTo(address) {
  await learnFate();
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
