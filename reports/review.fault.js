// The page of one fault: ticks, and orders for all who are ticked. It is fetched anew after each.

import { dropKeys, isShortcut, keepKeysDuring } from "./review.keys.js";
import { all, one, say } from "./review.sync.js";

const PATIENCE_MS = 90000;
const NO_ANSWER =
  "The server did not answer, so this may or may not be saved. Try again: it is never given twice.";

const cards = () => all(".sharer");
const box = (card) => one("input", card);
// Not by number alone: a tick is for the files that the TA saw.
const nameOf = (card) => `${card.dataset.submission}:${card.dataset.files}`;

/** Ticks and words, which outlast a reload or another TA's change. */
let draft;
let orderId;
let fetchAnew;
let busy = false;

const keep = () => sessionStorage.setItem(location.pathname, JSON.stringify(draft));

function draw() {
  const count = all(".sharer :checked").length;
  for (const element of all(".ticked")) element.textContent = count;
  const points = Number(one("[name=points]").value.replace(",", ".").replace(/[−–]/, "-"));
  const effect = points > 0 ? `Adds ${points} to each. To deduct, type -${points}.` : `Deducts ${-points} from each.`;
  one("#effect").textContent = points ? effect : "";
}

function tick(chosen, ticked) {
  for (const card of chosen) box(card).checked = draft.ticks[nameOf(card)] = ticked;
  keep();
  draw();
}

function tell(element, words, tone = "error") {
  Object.assign(element, { textContent: words, hidden: false, className: `callout ${tone}` });
  element.scrollIntoView({ block: "nearest" });
}

function post(order, withTicks) {
  const shown = cards().map((card) => ({
    number: Number(card.dataset.submission),
    files: card.dataset.files,
    ticked: withTicks && box(card).checked,
  }));
  return fetch(location.pathname, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...order, id: orderId, seen: Number(one("#fault").dataset.version), shown }),
    referrerPolicy: "same-origin",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
}

function send(order, { complaint = one("#outcome"), withTicks = true } = {}) {
  if (busy) return;
  busy = true;
  say("Saving…");
  keepKeysDuring(async () => {
    try {
      const response = await post(order, withTicks);
      const words = (await response.text()) + (response.ok ? "" : dropKeys());
      if (!response.ok && response.status !== 409) return tell(complaint, words);
      if (response.ok) sessionStorage.removeItem(location.pathname);
      await fetchAnew();
      tell(one("#outcome"), words, response.ok ? "passed" : "error");
    } catch {
      tell(complaint, NO_ANSWER + dropKeys());
    } finally {
      busy = false;
      say("");
    }
  });
}

const orders = {
  again: (key) =>
    one(".sharer :checked") ? send({ action: "again", key }) : tell(one("#outcome"), "Nobody is ticked."),
  decline: (key) => send({ action: "again", key }, { withTicks: false }),
  undo: (key, words) => confirm(`Take this back from all who got it?\n\n${words}`) && send({ action: "undo", key }),
};

function onKey(event) {
  if (!one("#fault") || isShortcut(event) || one("dialog[open]")) return;
  const [card, list] = [event.target.closest(".sharer"), cards()];
  const by = { j: 1, k: -1 }[event.key];
  if (by) (card ? (list[list.indexOf(card) + by] ?? card) : list[0])?.focus();
  if (event.key === "x" && card && !event.repeat) tick([card], !box(card).checked);
}

function startForm(form) {
  const { text, points, beside } = form.elements;
  const { action } = form.dataset;
  const typed = () => ({ text: text.value, points: points?.value, beside: beside?.checked });
  text.value = draft[action]?.text ?? "";
  if (points) points.value = draft[action]?.points ?? "";
  if (beside) beside.checked = draft[action]?.beside ?? true;
  form.addEventListener("input", () => {
    draft[action] = typed();
    keep();
    draw();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target.matches("button")) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ action, ...typed() }, { complaint: one("[role=alert]", form) });
  });
  one(`[data-open=${action}]`)?.addEventListener("click", () => form.closest("dialog").showModal());
}

export function startFault(reload) {
  fetchAnew = reload;
  draft = JSON.parse(sessionStorage.getItem(location.pathname)) ?? { ticks: {} };
  orderId = crypto.randomUUID().replaceAll("-", "");
  for (const card of cards()) {
    box(card).checked = draft.ticks[nameOf(card)] ?? box(card).checked;
    box(card).addEventListener("change", () => tick([card], box(card).checked));
    // The page's keys are off while an input has the focus.
    box(card).addEventListener("click", () => card.focus({ preventScroll: true }));
  }
  one("#tick-all").addEventListener("click", () => tick(cards(), cards().some((card) => !box(card).checked)));
  for (const button of all("[data-order]")) {
    const given = button.closest(".given");
    button.addEventListener("click", () => orders[button.dataset.order](given.dataset.mark, one("p", given).innerText));
  }
  all("[data-action]").forEach(startForm);
  draw();
}

document.addEventListener("keydown", onKey);
