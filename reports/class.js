// Sorts and filters the table of students. Only the first rows are laid out, so a class of
// thousands stays quick.
"use strict";

const table = document.querySelector("#students table");
const headings = [...table.tHead.rows[0].cells];
const filter = document.querySelector("#filter");
const more = document.querySelector("#more");
const chip = document.querySelector("#group");
const alphabet = new Intl.Collator(undefined, { numeric: true });
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const students = [...table.tBodies[0].rows].map((row) => {
  const values = [...row.cells].map((cell) => cell.textContent.trim());
  const words = values.filter((_, column) => !isNumeric(column));
  return { row, values, groups: row.dataset.groups.split(" "), text: plain(words.join(" ")) };
});
let limit = Number(table.dataset.pageSize);
let group = null;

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

function sortBy(column) {
  const ascending = headings[column].ariaSort !== "ascending";
  const amount = (text) => (Number.isNaN(parseFloat(text)) ? -Infinity : parseFloat(text));
  const compare = isNumeric(column) ? (a, b) => amount(a) - amount(b) || 0 : alphabet.compare;
  students.sort((a, b) => compare(a.values[column], b.values[column]) * (ascending ? 1 : -1));
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].ariaSort = ascending ? "ascending" : "descending";
  show();
}

function pick(button) {
  group = button?.dataset.group;
  chip.hidden = !button;
  chip.textContent = `${button?.dataset.label} ×`;
  filter.value = "";
  show();
  (button ? chip : filter).focus({ preventScroll: true });
  document.querySelector("#students").scrollIntoView();
}

for (const button of document.querySelectorAll("[data-group]")) {
  button.addEventListener("click", () => pick(button));
}
chip.addEventListener("click", () => pick(null));
headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
filter.addEventListener("input", show);
more.addEventListener("click", () => {
  limit = Infinity;
  show();
});
addEventListener("beforeprint", () => more.click());
show();
