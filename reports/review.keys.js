// Keys typed while the page waits for the server are kept, and then played in their order.

import { all, one } from "./review.sync.js";

const FIELDS = "textarea, input:not([type=checkbox])";
const EDITS = { Backspace: "delete", Delete: "forwardDelete" };
const MOVES = {
  ArrowLeft: ["backward", "character"],
  ArrowRight: ["forward", "character"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};

const kept = [];
let waits = 0;

export const isShortcut = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/** A question from the server is answered by the TA, never by what they typed before it came. */
const isWaiting = () => waits > 0 && !one("#question[open]");

export async function keepKeysDuring(task) {
  waits += 1;
  try {
    await task();
  } finally {
    waits -= 1;
    while (!waits && kept.length) kept.shift()();
  }
}

/** For keys that counted on a step which failed. Returns a sentence that says so. */
export function dropKeys() {
  return kept.splice(0).length ? " The keys that you typed after it were not used." : "";
}

const insert = (text) => document.execCommand("insertText", false, text);

function tab(from, by) {
  const stops = all("a, button, input, select, textarea", one("dialog[open]") ?? document).filter(
    (stop) => stop.offsetParent && !stop.disabled,
  );
  const next = stops.at((stops.indexOf(from) + by) % stops.length);
  next?.focus();
  if (next?.matches("input")) next.select();
}

function play({ key, shiftKey, timeStamp }) {
  const target = document.activeElement;
  const event = new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true });
  if (!target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: timeStamp }))) return;
  // A browser does nothing of its own for a key that a script sends.
  if (key === "Tab") tab(target, shiftKey ? -1 : 1);
  else if (key === "Escape") target.closest("dialog")?.close();
  else if (!target.matches(FIELDS)) [" ", "Enter"].includes(key) && target.click();
  else if (key in EDITS) document.execCommand(EDITS[key]);
  else if (key in MOVES) getSelection().modify(shiftKey ? "extend" : "move", ...MOVES[key]);
  else if (key === "Enter") insert("\n");
  else if ([...key].length === 1) insert(key);
}

function keep(event, later) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (later) kept.push(later);
}

function onKey(event) {
  if (!isWaiting() || isShortcut(event) || event.isComposing) return;
  if (/^(F\d+|Shift|AltGraph|CapsLock|Dead|Process)$/.test(event.key)) return;
  // A form can be closed even if the server hangs.
  if (event.key === "Escape" && !kept.length) return;
  keep(event, event.repeat ? null : () => play(event));
}

function onText(event) {
  const text = event.clipboardData?.getData("text") ?? event.data;
  if (isWaiting() && event.cancelable) keep(event, text && (() => insert(text)));
}

function onClick(event) {
  // By its second half, something else may have moved under a double click.
  if (event.detail > 1 || (event.isTrusted && isWaiting() && kept.length)) keep(event);
}

addEventListener("keydown", onKey, true);
addEventListener("beforeinput", onText, true);
addEventListener("paste", onText, true);
addEventListener("click", onClick, true);
addEventListener("mousedown", (event) => {
  if (event.detail > 1 && event.target.closest("a, button, dialog:not(:has(:hover))")) event.preventDefault();
});
