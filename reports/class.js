// Sorts and filters the table of students. Only the first rows are laid out, so a class of
// thousands stays quick.
"use strict";

const table = document.querySelector("#students table");
const headings = [...table.tHead.rows[0].cells];
const filter = document.querySelector("#filter");
const more = document.querySelector("#more");
const chip = document.querySelector("#group");
const alphabet = new Intl.Collator(undefined, { numeric: true });
const sheet = table.parentElement;
// Without accents and punctuation, "O'Maple, Zoë" finds what Canvas calls "omaplezoe".
const plain = (text) => text.normalize("NFD").replace(/[\p{M},'’-]/gu, "").toLowerCase();

const students = [...table.tBodies[0].rows].map((row) => {
  const values = [...row.cells].map((cell) => cell.textContent.trim());
  const words = values.filter((_, column) => !isNumeric(column));
  // The dates and points of an adjustment would answer to a search for an id.
  words[words.length - 1] = [...row.querySelectorAll(".badge")].map((b) => b.textContent).join(" ");
  words.push(row.dataset.names);
  return { row, values, groups: row.dataset.groups.split(" "), text: plain(words.join(" ")) };
});
let limit = Number(table.dataset.pageSize);
let group = null;
let sorts = [];

function isNumeric(column) {
  return headings[column].classList.contains("number");
}

function show() {
  const words = plain(filter.value).split(/\s+/);
  const matching = students.filter(
    ({ groups, text }) =>
      (!group || groups.includes(group)) && words.every((word) => text.includes(word)),
  );
  const rows = document.createDocumentFragment();
  for (const { row } of matching.slice(0, limit)) {
    row.hidden = false;
    rows.append(row);
  }
  table.tBodies[0].replaceChildren(rows);
  document.querySelector("#shown").textContent = `${matching.length} of ${students.length}`;
  more.hidden = matching.length <= limit;
  more.textContent = `Show all ${matching.length}`;
}

function amount(text) {
  const number = parseFloat(text);
  return Number.isNaN(number) ? -Infinity : number;
}

function sortBy(column, ascending) {
  const compare = isNumeric(column) ? (a, b) => amount(a) - amount(b) || 0 : alphabet.compare;
  students.sort((a, b) => compare(a.values[column], b.values[column]) * (ascending ? 1 : -1));
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].ariaSort = ascending ? "ascending" : "descending";
  // Earlier sorts order the ties of this one.
  const name = headings[column].textContent;
  sorts = [...sorts.filter((sort) => sort.name !== name), { name, ascending }];
}

function narrow(button) {
  group = button?.dataset.group;
  chip.hidden = !button;
  chip.textContent = `${button?.dataset.label} ×`;
}

function pick(button) {
  narrow(button);
  filter.value = "";
  show();
  (button ? chip : filter).focus({ preventScroll: true });
  document.querySelector("#students").scrollIntoView();
}

// Kept with this entry of the browser's history, for Back and for a reload.
function remember() {
  const scroll = [sheet.scrollLeft, sheet.scrollTop];
  history.replaceState({ sorts, group, limit, text: filter.value, scroll }, "");
}

function restore(view) {
  for (const { name, ascending } of view.sorts) {
    const column = headings.findIndex((heading) => heading.textContent === name);
    if (column >= 0) sortBy(column, ascending);
  }
  narrow(pickers.find((button) => button.dataset.group === view.group));
  limit = view.limit;
  filter.value = view.text;
  show();
  sheet.scrollTo(...view.scroll);
}

const pickers = [...document.querySelectorAll("[data-group]")];
for (const button of pickers) button.addEventListener("click", () => pick(button));
chip.addEventListener("click", () => pick(null));
headings.forEach((heading, column) =>
  heading.addEventListener("click", () => {
    sortBy(column, heading.ariaSort !== "ascending");
    show();
  }),
);
filter.addEventListener("input", show);
more.addEventListener("click", () => {
  limit = Infinity;
  show();
});
addEventListener("beforeprint", () => more.click());
for (const event of ["click", "input", "hashchange"]) addEventListener(event, remember);
if (history.state) restore(history.state);
else show();
