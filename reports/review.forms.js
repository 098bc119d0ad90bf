// The one form in which scores, reasons and comments are typed.

import { all, ask, one, save, saveOrWarn, trouble } from "./review.sync.js";

const MOST_SUGGESTIONS = 6;

const dialog = one("#form");
const fields = dialog && one("form", dialog).elements;
let purpose = null;

const newKey = (kind) => `${kind}:${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
const bank = () => all("#shared [data-with]").map((row) => JSON.parse(row.dataset.with));
const typed = () => fields.text.value;

// A line of a notebook is typed as 4:2, for cell 4, line 2.
const cellRows = (number) => all(`[data-document="${Number(number)}"] [data-cell]`);
const rowOf = ({ document, line }) => cellRows(document).find((row) => row.dataset.line === `${line}`);

function typedLine(number) {
  const rows = cellRows(number);
  const cell = fields.line.value.match(/\d+/g)?.join(":");
  if (!rows.length || !cell) return fields.line.value;
  return rows.findLast((row) => row.dataset.cell === cell)?.dataset.line ?? "none";
}

function open({ title, about = "", score, text, extras = [], values, edits, then }) {
  one("#form-title").textContent = title;
  one("#form-about").textContent = about;
  one("[data-field=score] span").textContent = score ?? "";
  one("[data-field=text] span").textContent = text;
  const wanted = ["text", ...(score ? ["score"] : []), ...extras];
  for (const part of all("[data-field]")) part.hidden = !wanted.includes(part.dataset.field);
  for (const name of ["score", "text", "points", "document", "line"]) {
    fields[name].value = values[name] ?? "";
  }
  fields.line.value = rowOf(values)?.dataset.cell ?? fields.line.value;
  fields.keep.checked = false;
  one("#form-error").hidden = true;
  purpose = { edits, then };
  suggest();
  explainPoints();
  dialog.showModal();
  (score ? fields.score : fields.text).focus();
  if (score && !values.begun) fields.score.select();
}

async function submit() {
  const mine = purpose;
  if (mine.busy) return;
  mine.busy = true;
  // The TA may close the form, and even open another, before the answer comes.
  const isOpen = () => dialog.open && purpose === mine;
  try {
    await save(mine.edits());
    if (!isOpen()) return;
    dialog.close();
    mine.then?.();
  } catch (error) {
    if (isOpen()) Object.assign(one("#form-error"), { textContent: error.message, hidden: false });
    else trouble(`Not saved. ${error.message}`);
  }
  mine.busy = false;
}

function suggest() {
  const words = typed().toLowerCase().split(/\s+/);
  const matches = bank().filter(({ text }) => words.every((w) => text.toLowerCase().includes(w)));
  const options = matches.slice(0, MOST_SUGGESTIONS).map((shared) => {
    const option = document.createElement("div");
    option.setAttribute("role", "option");
    option.textContent = shared.text;
    option.dataset.source = shared.key;
    option.dataset.points = (shared.givenHere ? "already given  " : "") + shared.points;
    return option;
  });
  one("#suggestions").replaceChildren(...options);
}

const suggested = () => one("#suggestions [aria-selected]");

function pick(option) {
  suggested()?.removeAttribute("aria-selected");
  option?.setAttribute("aria-selected", "true");
}

function explainPoints() {
  const points = Number(fields.points.value.replace(",", ".").replace(/[−–]/, "-"));
  const effect = points > 0 ? `Adds ${points}. To deduct, write -${points}.` : `Deducts ${-points}.`;
  one("#form-effect").textContent = points ? effect : "";
}

function onKey(event) {
  if (event.isComposing) return;
  const options = one("#suggestions").hidden ? [] : all("#suggestions > *");
  const at = options.indexOf(suggested());
  const inText = event.target === fields.text;
  if (event.key === "Enter" && !event.shiftKey && !event.target.matches("button")) {
    submit();
  } else if (inText && event.key === "ArrowDown" && options.length) {
    pick(options[Math.min(at + 1, options.length - 1)]);
  } else if (inText && event.key === "ArrowUp" && at >= 0) {
    pick(options[at - 1]);
  } else return;
  event.preventDefault();
}

function commentEdits(key) {
  const number = fields.document.value;
  const place = { document: number ? Number(number) : null, line: number ? typedLine(number) : "" };
  const said = { text: typed(), number: fields.points.value };
  const chosen = suggested()?.dataset.source;
  if (!chosen && !fields.keep.checked) return [{ key: key ?? newKey("comment"), ...said, ...place }];
  const source = chosen ?? newKey("reusable");
  return [
    ...(key ? [{ key, restore: 0 }] : []),
    ...(chosen ? [] : [{ key: source, ...said }]),
    { key: newKey("reuse"), source, ...place },
  ];
}

const scored = (key) => () => [{ key, number: fields.score.value, text: typed() }];

export const forms = {
  score: (values) =>
    open({
      title: values.byHand ? "Mark this item" : "Overrule this score",
      about: values.about,
      score: `Score, out of ${values.most}`,
      text: values.byHand ? "Reason (optional)" : "Reason",
      then: values.then,
      values,
      edits: scored(values.key),
    }),
  penalty: (values) =>
    open({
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
  editSource: ({ key }) => forms.shared(bank().find((shared) => shared.key === key)),
  async deleteShared({ key, text, users }) {
    const title = `Delete this comment, and take it back from ${users}?`;
    if (await ask({ title, text, no: "Keep it", yes: "Delete it" })) saveOrWarn([{ key, restore: 0 }]);
  },
};

if (dialog) {
  dialog.addEventListener("keydown", onKey);
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  fields.text.addEventListener("input", suggest);
  fields.points.addEventListener("input", explainPoints);
  one("#suggestions").addEventListener("click", (event) => {
    if (!event.target.dataset.source) return;
    pick(event.target);
    submit();
  });
}
