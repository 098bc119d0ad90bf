// The one form in which scores, reasons and comments are typed.

import { dropKeys, keepKeysDuring } from "./review.keys.js";
import { all, ask, one, save, saveOrWarn, say, trouble } from "./review.sync.js";

const WORDS = ["score", "text", "points"];

let dialog = null;
let fields = null;
let purpose = null;

const newKey = (kind) => `${kind}:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
const bank = () => all("#shared [data-with]").map((row) => JSON.parse(row.dataset.with));
const typed = () => fields.text.value;
const plain = (text) => text.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
const numberOf = (text) => Number(plain(text).replace(",", ".").replace(/[−–]/, "-"));

export const takeKeyboard = () => one("dialog[open]") || one("#reading")?.focus({ preventScroll: true });

// A line of a notebook is typed as 4:2, for cell 4, line 2.
const cellRows = (number) => all(`[data-document="${Number(number)}"] [data-cell]`);
const rowOf = ({ document, line }) => cellRows(document).find((row) => row.dataset.line === `${line}`);

function typedLine(number) {
  const rows = cellRows(number);
  const cell = fields.line.value.match(/\d+/g)?.join(":");
  if (!rows.length || !cell) return fields.line.value;
  return rows.findLast((row) => row.dataset.cell === cell)?.dataset.line ?? "none";
}

// What is typed and not saved outlasts Esc and a reload, for as long as the tab is open.
const draftName = (name) => `${one("#desk").dataset.marks} ${name}`;
const fileName = () => fields.document.selectedOptions[0]?.textContent;

function keepDraft() {
  if (!typed().trim() || typed() === purpose.values.text) return forgetDraft(purpose.draft);
  const draft = {
    words: Object.fromEntries(WORDS.map((name) => [name, fields[name].value])),
    keep: fields.keep.checked,
    file: fileName(),
    line: fields.line.value,
    files: one("#desk").dataset.files,
  };
  sessionStorage.setItem(purpose.draft, JSON.stringify(draft));
}

const forgetDraft = (name) => sessionStorage.removeItem(name);
const reminder = ({ words }) => `You typed this here and did not save it. Open the same form to go on: ${words.text}`;

function restoreDraft() {
  const draft = JSON.parse(sessionStorage.getItem(purpose.draft));
  if (!draft) return;
  if (one("#trouble").textContent === reminder(draft)) trouble("");
  const { values } = purpose;
  for (const [name, value] of Object.entries(draft.words)) {
    if (!(name === "score" && values.begun)) fields[name].value = value;
  }
  fields.keep.checked = draft.keep;
  // The TA may have closed the form to choose another line.
  const file = values.document === undefined && [...fields.document].find((o) => o.textContent === draft.file);
  if (file) [fields.document.value, fields.line.value] = [file.value, draft.line];
  one("#form-draft").hidden = false;
  one("#form-moved").hidden = !(file && draft.line && draft.files !== one("#desk").dataset.files);
}

function fill() {
  const { values } = purpose;
  for (const name of [...WORDS, "document", "line"]) fields[name].value = values[name] ?? "";
  fields.line.value = rowOf(values)?.dataset.cell ?? fields.line.value;
  fields.keep.checked = false;
  one("#form-error").hidden = one("#form-draft").hidden = true;
  if (!values.source) restoreDraft();
  suggest(values.source);
}

function open({ title, about = "", score, text, extras = [], values, edits, then }) {
  one("#form-title").textContent = title;
  one("#form-about").textContent = about;
  one("[data-field=score] span").textContent = score ?? "";
  one("[data-field=text] span").textContent = text;
  const wanted = ["text", ...(score ? ["score"] : []), ...extras];
  for (const part of all("[data-field]")) part.hidden = !wanted.includes(part.dataset.field);
  // A new comment is the same draft on whichever line it is opened.
  const subject = values.key ?? values.source ?? values.text ?? about;
  purpose = { edits, then, values, draft: draftName(`${wanted} ${subject}`) };
  fill();
  dialog.showModal();
  (score ? fields.score : fields.text).focus();
  if (score && !values.begun) fields.score.select();
  suggested()?.scrollIntoView({ block: "nearest" });
}

function close() {
  if (purpose.draft in sessionStorage && !purpose.busy) say("Not saved, but the form keeps your text");
  dialog.close();
  takeKeyboard();
}

const submit = () => purpose.busy || keepKeysDuring(send);

async function send() {
  const mine = purpose;
  mine.busy = true;
  // The TA may close the form, and even open another, before the answer comes.
  const isOpen = () => dialog.open && purpose === mine;
  try {
    await save(mine.edits(), mine);
    forgetDraft(mine.draft);
    if (isOpen() && mine.values.source) one("#bank").close();
    if (isOpen()) close();
    if (purpose === mine) mine.then?.();
  } catch (error) {
    const message = error.message + dropKeys();
    if (isOpen()) Object.assign(one("#form-error"), { textContent: message, hidden: false });
    else trouble(`Not saved. ${message}`);
  }
  mine.busy = false;
}

function suggest(chosen) {
  const words = plain(typed()).split(" ");
  const offered = one("#suggestions").hidden ? [] : bank();
  const matches = offered.filter(({ text }) => words.every((word) => plain(text).includes(word)));
  const options = matches.map((shared) => {
    const option = document.createElement("div");
    option.setAttribute("role", "option");
    option.textContent = shared.text;
    option.dataset.source = shared.key;
    option.dataset.points = (shared.givenHere ? "already given  " : "") + shared.points;
    return option;
  });
  one("#suggestions").replaceChildren(...options);
  pick(options.find((option) => option.dataset.source === chosen));
}

const suggested = () => one("#suggestions [aria-selected]");

function pick(option) {
  suggested()?.removeAttribute("aria-selected");
  option?.setAttribute("aria-selected", "true");
  option?.scrollIntoView({ block: "nearest" });
  fields.keep.disabled = Boolean(option);
  explainPoints();
}

/** What the form shows and what it saves both come from here. Typed points outrank the bank's. */
function meant() {
  const points = fields.points.value.trim();
  const chosen = bank().find(({ key }) => key === suggested()?.dataset.source);
  if (chosen) {
    const isOwn = points && numberOf(points) !== numberOf(chosen.points);
    return { text: chosen.text, number: points || chosen.points, source: isOwn ? null : chosen.key, chosen };
  }
  const keep = fields.keep.checked;
  const twin = bank().find((it) => plain(it.text) === plain(typed()) && numberOf(it.points) === numberOf(points));
  return { text: typed(), number: points, source: keep ? twin?.key : null, keep };
}

function explainPoints() {
  const { number, source, chosen } = meant();
  const points = numberOf(number);
  const effect = points > 0 ? `Adds ${points}` : points < 0 ? `Deducts ${-points}` : "No points";
  let words = points ? `${effect}.` : "";
  if (source) words = `${effect}, as in the bank.`;
  else if (chosen) words = `${effect} for this student only. The bank keeps its ${chosen.points || 0}.`;
  if (points > 0 && !source) words += ` To deduct, write -${points}.`;
  one("#form-effect").textContent = Number.isNaN(points) ? "" : words;
}

function onKey(event) {
  if (event.isComposing) return;
  const options = one("#suggestions").hidden ? [] : all("#suggestions > *");
  const at = options.indexOf(suggested());
  const inText = event.target === fields.text;
  if (event.key === "Enter" && !event.shiftKey && !event.target.matches("button")) {
    if (!event.repeat) submit();
  } else if (event.key === "Escape") {
    close();
  } else if (inText && event.key === "ArrowDown" && options.length) {
    pick(options[Math.min(at + 1, options.length - 1)]);
  } else if (inText && event.key === "ArrowUp" && at >= 0) {
    pick(options[at - 1]);
  } else return;
  event.preventDefault();
}

function commentEdits(key) {
  const number = fields.document.value;
  const place = { document: number ? Number(number) : null, line: number ? typedLine(number) : fields.line.value };
  const { text, number: points, source: chosen, keep } = meant();
  const said = { text, number: points };
  if (!chosen && !keep) return [{ key: key ?? newKey("comment"), ...said, ...place }];
  const source = chosen ?? newKey("reusable");
  return [
    ...(key ? [{ key, restore: 0 }] : []),
    ...(chosen ? [] : [{ key: source, ...said }]),
    { key: newKey("reuse"), source, ...place },
  ];
}

const scored = (key) => () => [{ key, number: fields.score.value, text: typed() }];

/** A reason goes when its score is changed, and comes back with it. What the TA typed stays. */
function openScore(form) {
  open(form);
  const { score, text } = form.values.given ?? form.values;
  fields.score.oninput = () => {
    if (!text || !["", text].includes(typed())) return;
    const isSame = parseFloat(fields.score.value.replace(",", ".")) === Number(score);
    fields.text.value = isSame ? text : "";
  };
  fields.score.oninput();
}

export const forms = {
  score: (values) =>
    openScore({
      title: values.byHand ? "Mark this item" : "Overrule this score",
      about: values.about,
      score: `Score, out of ${values.most}`,
      text: values.byHand ? "Reason (optional)" : "Reason",
      then: values.then,
      values,
      edits: scored(values.key),
    }),
  penalty: (values) =>
    openScore({
      title: "Penalty",
      score: "Percentage of the score to take off",
      text: "Reason",
      values,
      edits: scored(values.key),
    }),
  dismiss: (values) =>
    open({
      title: "Overrule this finding",
      about: values.about,
      text: "Reason",
      values,
      edits: () => [{ key: values.key, text: typed() }],
    }),
  forgive: (values) =>
    open({
      title: `Give back ${values.cost}`,
      about: values.about,
      text: "Reason",
      values,
      edits: () => values.edits.map((edit) => ({ ...edit, text: typed() })),
    }),
  comment: (values) =>
    open({
      title: values.line ? `Comment on ${rowOf(values)?.dataset.words ?? `line ${values.line}`}` : "Comment",
      text: "Comment",
      extras: ["points", "keep", "place", ...(values.key ? [] : ["suggestions"])],
      values,
      edits: () => commentEdits(values.key),
    }),
  shared: (values) =>
    open({
      title: "Comment in the bank",
      about: values.key ? `A change reaches the ${values.users} that got it.` : "",
      text: "Comment",
      extras: ["points"],
      values,
      edits: () => [
        { key: values.key ?? newKey("reusable"), text: typed(), number: fields.points.value },
      ],
    }),
  discardDraft() {
    forgetDraft(purpose.draft);
    fill();
    fields.text.focus();
  },
  editSource: ({ key }) => forms.shared(bank().find((shared) => shared.key === key)),
  async deleteShared({ key, text, users }) {
    const title = `Delete this comment, and take it back from ${users}?`;
    if (await ask({ title, text, no: "Keep it", yes: "Delete it" })) saveOrWarn([{ key, restore: 0 }]);
  },
};

function onInput({ target }) {
  if (target === fields.text) suggest();
  if (target === fields.document && !target.value) fields.line.value = "";
  const isOnlyFile = fields.document.length === 2;
  if (target === fields.line && target.value.trim() && isOnlyFile) fields.document.selectedIndex = 1;
  explainPoints();
  keepDraft();
}

export function startForms() {
  dialog = one("#form");
  fields = one("form", dialog).elements;
  dialog.addEventListener("keydown", onKey);
  dialog.addEventListener("input", onInput);
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  one("#suggestions").addEventListener("click", (event) => {
    if (!event.target.dataset.source || purpose.busy) return;
    pick(event.target);
    submit();
  });
  const left = Object.keys(sessionStorage).find((name) => name.startsWith(draftName("")));
  if (left) trouble(reminder(JSON.parse(sessionStorage.getItem(left))));
}

// Another TA may change the bank while the form offers it.
document.addEventListener("shown", () => suggested() && dialog.open && explainPoints());
