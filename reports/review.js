// Keys and clicks. An element's data-key presses it, and its data-do names an action below.

import { startFault } from "./review.fault.js";
import { forms, startForms, takeKeyboard } from "./review.forms.js";
import { dropKeys, isShortcut, keepKeysDuring } from "./review.keys.js";
import {
  all, call, enqueue, isUnderWay, one, saveOrWarn, say, settled, start, trouble, turnTo, undo,
} from "./review.sync.js";

// A digit is saved after this pause or at the next key, so that 4.5 is never saved as 4 first.
const DIGIT_PAUSE_MS = 400;
// A digit that follows this soon goes on with the number. A lone point is more often "next finding".
const NUMBER_PAUSE_MS = 3000;
const POINT_PAUSE_MS = 1000;

const chosen = { stop: null, note: null, line: null };
let reading = null;
/** The keys just typed, if they may be the start of one number. */
let begun = null;
const postponed = [];
let pause = null;

const idOf = (element) => JSON.parse(element.dataset.id);
const valuesOf = (element) => JSON.parse(element.closest("[data-with]")?.dataset.with ?? "{}");
const fileOf = (element) => element?.closest("[data-document]")?.dataset.document;
const current = (kind) => all(`.${kind}`).find((element) => idOf(element) === chosen[kind]);
const chosenPlace = () => ({ document: fileOf(chosen.line), line: chosen.line?.dataset.line });
const reveal = (element) => element?.scrollIntoView({ block: "nearest" });

function drawChoices() {
  for (const element of all("[aria-current]")) element.removeAttribute("aria-current");
  for (const element of [current("stop"), current("note"), chosen.line]) {
    element?.setAttribute("aria-current", "true");
  }
}

function chooseStop(stop) {
  chosen.stop = stop ? idOf(stop) : null;
  drawChoices();
  reveal(stop);
}

/** A line, or a note with the line that it stands under. */
function chooseInFile(element) {
  chosen.note = element?.matches(".note") ? idOf(element) : null;
  let row = element;
  while (row?.matches(".note")) row = row.previousElementSibling;
  chosen.line = row?.matches("[data-line]") ? row : null;
  drawChoices();
  reveal(element);
}

function inView(element) {
  const [box, pane] = [element.getBoundingClientRect(), reading.getBoundingClientRect()];
  return box.bottom > Math.max(pane.top, 0) + 48 && box.top < Math.min(pane.bottom, innerHeight);
}

function step(elements, from, by) {
  const at = elements.indexOf(from);
  return at < 0 ? elements.at(by > 0 ? 0 : -1) : (elements[at + by] ?? from);
}

function stepStop(by) {
  // Once the rubric is done, going back lands on its last item.
  const stops = all(chosen.stop === null && by < 0 ? ".item" : ".stop");
  const stop = step(stops, current("stop"), by);
  stop?.querySelector("details")?.setAttribute("open", "");
  chooseStop(stop);
}

function stepLine(by) {
  const lines = all("[data-line]");
  const seen = chosen.line && inView(chosen.line);
  chooseInFile(seen ? step(lines, chosen.line, by) : step(lines.filter(inView), null, by));
}

function jumpTo(file) {
  chooseInFile(one("[data-line]", file));
  file.scrollIntoView();
}

function nextFile() {
  const files = all(".document");
  const here = chosen.line && inView(chosen.line) ? fileOf(chosen.line) : fileOf(files.find(inView));
  if (files.length) jumpTo(files[(Number(here ?? -1) + 1) % files.length]);
}

const scoreEdit = (item, number) => {
  const { key, score, text } = valuesOf(one("[data-main]", item));
  // A reason explains the score that it came with, and no other.
  return { key, number, text: Number(number) === Number(score) ? text : "" };
};

function advanceFrom(item) {
  const items = all(".item");
  chooseStop(items[items.findIndex((each) => idOf(each) === idOf(item)) + 1]);
}

function typeScore(item, values = {}) {
  const given = valuesOf(one("[data-main]", item));
  forms.score({ ...given, given, ...values, then: () => advanceFrom(item) });
}

function mark(item, number) {
  saveOrWarn([scoreEdit(item, number)]);
  advanceFrom(item);
}

function postpone(action) {
  postponed.push(action);
  clearTimeout(pause);
  pause = setTimeout(catchUp, DIGIT_PAUSE_MS);
}

function catchUp() {
  for (const action of postponed.splice(0)) action();
}

/** Whether the key was taken as part of a number such as 4.5, 0,5, .5, -1 or 4/5. */
function continuesNumber({ key, timeStamp: time }) {
  const last = begun && time - begun.time < (/\d/.test(begun.text) ? NUMBER_PAUSE_MS : POINT_PAUSE_MS) ? begun : null;
  const [isDigit, isSign] = [/^\d$/.test(key), /^[.,/-]$/.test(key)];
  const afterSign = last && /\D$/.test(last.text);
  begun = null;
  if (isDigit && afterSign && last.stop !== null) {
    const item = all(".item").find((each) => idOf(each) === last.stop);
    if (item) {
      if (postponed.splice(0).length) say("");
      chooseStop(item);
      // Only Enter can tell whether a further digit is a decimal or the next item's score.
      typeScore(item, { score: last.text + key, begun: true });
      return true;
    }
  }
  if (isSign && last && !afterSign) {
    begun = { ...last, text: last.text + key, time };
    if (postponed.length) postpone(() => deskKeys[key]?.());
    return postponed.length > 0;
  }
  if (isDigit || (isSign && !afterSign)) begun = { text: key, stop: chosen.stop, time };
  return false;
}

function markByDigit(item, digit) {
  const edit = scoreEdit(item, digit);
  say("Saving…");
  postpone(() => saveOrWarn([edit]));
  advanceFrom(item);
}

function markByKey(key) {
  const item = current("stop");
  if (!item?.matches(".item")) return say("Choose an item with j or k");
  const most = item.dataset.most;
  const mayGoOn = key !== "0" && Number(key) * 10 <= Number(most);
  if (key === "f") mark(item, most);
  else if (Number(key) > Number(most)) say(`This item is worth ${most}`);
  else if (mayGoOn) typeScore(item, { score: key, begun: true });
  else markByDigit(item, key);
}

function markTheRest() {
  chooseStop(null);
  const items = all(".item:not(.marked)").filter((item) => !isUnderWay(idOf(item)));
  if (items.length) saveOrWarn(items.map((item) => scoreEdit(item, item.dataset.most)));
}

function openStop() {
  const stop = current("stop");
  if (!stop?.matches(".item")) pressIn(stop, "[data-main]");
  else if (isUnderWay(idOf(stop))) keepKeysDuring(() => settled().then(() => typeScore(current("stop") ?? stop)));
  else typeScore(stop);
}

function pressIn(element, selector) {
  const button = element && one(selector, element);
  if (button) act(button);
  else say("Choose a finding or a comment with . or ,");
}

/** Never before the marks are saved. */
function leave(go) {
  return keepKeysDuring(async () => {
    document.body.classList.add("leaving");
    try {
      if (await settled()) await go();
      else trouble(one("#trouble").textContent + dropKeys());
    } catch (error) {
      trouble(error.message + dropKeys());
    }
    document.body.classList.remove("leaving");
  });
}

/** Pages are turned in place, since a browser drops the keys typed while it loads one. */
function show(address, record = "pushState") {
  const path = new URL(address).pathname.slice(document.body.dataset.home.length);
  if (!one("#desk, #class, #fault") || !/^(\d*|next|faults(\/.+)?)$/.test(path)) return location.assign(address);
  return enqueue(async () => {
    history[record](null, "", await turnTo(address));
    startPage();
  });
}

// What the next key means depends on what these do to the page.
const change = (edit) => keepKeysDuring(() => saveOrWarn([edit]));

const actions = {
  ...forms,
  undo: () => keepKeysDuring(undo),
  give: change,
  takeBack: ({ key }) => isUnderWay(key) || change({ key, restore: 0 }),
  choose: (_, button) => mark(button.closest(".item"), button.value),
  comment: (values) => forms.comment({ ...chosenPlace(), ...values }),
  giveShared: ({ key }) => forms.comment({ ...chosenPlace(), source: key }),
  commentOnFile: (_, button) => forms.comment({ document: fileOf(button) }),
  jump: (_, button) => jumpTo(all(".document")[button.dataset.to]),
  bank: () => one("#bank").showModal(),
  help: () => one("#help").showModal(),
  close: (_, button) => button.closest("dialog").close(),
  names: () =>
    leave(async () => {
      await call(`${document.body.dataset.home}names`, {});
      await show(location.href, "replaceState");
    }),
};

const act = (button) => actions[button.dataset.do](valuesOf(button), button);

const deskKeys = {
  ...Object.fromEntries([..."0123456789f"].map((key) => [key, () => markByKey(key)])),
  F: markTheRest,
  j: () => stepStop(1),
  k: () => stepStop(-1),
  Enter: openStop,
  ArrowDown: () => stepLine(1),
  ArrowUp: () => stepLine(-1),
  ".": () => chooseInFile(step(all(".note"), current("note"), 1)),
  ",": () => chooseInFile(step(all(".note"), current("note"), -1)),
  o: () => pressIn(current("note"), "[data-main]"),
  x: () => pressIn(current("note"), "[data-do=takeBack]"),
  t: nextFile,
  C: () => forms.comment({ document: "" }),
  Escape: () => {
    trouble("");
    chooseInFile(null);
  },
};

function onKey(event) {
  const { key, target } = event;
  const presses = key === "Enter" && target.matches("a, button, summary");
  if (key === "Shift" || isShortcut(event)) return;
  if (event.defaultPrevented || one("dialog[open]") || target.closest("input")) {
    begun = null;
    return;
  }
  if (reading && !event.repeat && continuesNumber(event)) return event.preventDefault();
  catchUp();
  if (presses) return;
  const element = all("[data-key]").find((each) => each.dataset.key === key);
  const command = reading && deskKeys[key];
  if (!element && !command) return;
  event.preventDefault();
  // A key that is held down must not mark item after item.
  if (event.repeat && !/^(Arrow(Up|Down)|[jk.,])$/.test(key)) return;
  if (command) command();
  else if (element.matches("input")) element.focus();
  else element.click();
}

function onClick(event) {
  const target = event.target;
  begun = null;
  catchUp();
  const [link, button] = [target.closest("a:not([target])"), target.closest("[data-do]")];
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    return leave(() => show(link.href));
  }
  if (target.closest(".stop")) chooseStop(target.closest(".stop"));
  if (target.closest("[data-line], .note")) chooseInFile(target.closest("[data-line], .note"));
  // After a click, Space and Enter are the page's again.
  if (event.detail && !target.closest("dialog")) reading?.focus({ preventScroll: true });
  const onNumber = target.matches("[data-line]") && event.offsetX < parseFloat(getComputedStyle(target).paddingLeft);
  if (button) act(button);
  else if (onNumber) actions.comment({});
}

function startDesk() {
  chooseStop(one(".item:not(.marked)"));
  for (const dialog of all("dialog")) dialog.addEventListener("close", takeKeyboard);
  takeKeyboard();
  startForms();
}

function showWhoHasKeyboard() {
  setTimeout(() => reading?.classList.toggle("in-pdf", document.activeElement.matches("iframe")));
}

function startList() {
  const filter = one("#filter");
  filter.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const row of all("tbody tr")) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  });
  filter.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") one("tbody tr:not([hidden]) a")?.click();
    if (key === "Escape") filter.blur();
  });
}

function startPage() {
  reading = one("#reading");
  begun = null;
  Object.assign(chosen, { stop: null, note: null, line: null });
  start();
  if (reading) startDesk();
  else if (one("#fault")) startFault(() => show(location.href, "replaceState"));
  else if (one("#filter")) startList();
  // On a narrow screen the rubric is below the files, which come first.
  scrollTo(0, 0);
}

document.addEventListener("shown", drawChoices);
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
// The Back button may bring this page out of the browser's cache, with marks that are out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("popstate", () => {
  catchUp();
  leave(() => show(location.href, "replaceState"));
});
addEventListener("beforeunload", (event) => {
  if (postponed.length) event.preventDefault();
  catchUp();
});
addEventListener("blur", showWhoHasKeyboard);
addEventListener("focus", showWhoHasKeyboard);
// The pointer moves over this page only once it has left the PDF.
addEventListener("pointermove", () => document.activeElement.matches("iframe") && takeKeyboard());
startPage();
