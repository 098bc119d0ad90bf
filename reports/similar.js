"use strict";

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function add(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  if (className) child.className = className;
  return child;
}

// The list of pairs, and its clusters.

const NAMES_IN_A_CLUSTER = 8;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...byId("pairs").tBodies[0].rows].map((element) => {
  const cells = [...element.querySelectorAll(".who")];
  return {
    element,
    cells,
    link: element.querySelector("a"),
    rank: element.dataset.rank,
    score: Number(element.dataset.score),
    ids: cells.map((cell) => cell.dataset.id),
    text: folded(cells.map((cell) => cell.textContent).join(" ")),
  };
});
const names = new Map(rows.flatMap((row) => row.cells.map((cell, side) => [row.ids[side], cell.textContent])));
let chosenCluster = null;

function filter() {
  const words = folded(byId("find").value).split(/[\s,]+/).filter(Boolean);
  for (const row of rows) {
    const inCluster = !chosenCluster || row.ids.every((id) => chosenCluster.has(id));
    row.element.hidden = !(inCluster && words.every((word) => row.text.includes(word)));
  }
  const count = rows.filter((row) => !row.element.hidden).length;
  byId("shown").textContent = count ? counted(count, "pair") : "None on this page. pairs.csv may have more.";
  byId("all").hidden = !chosenCluster && !words.length;
}

function choose(cluster, button) {
  chosenCluster = cluster;
  byId("find").value = "";
  for (const each of byId("clusters").querySelectorAll("button")) each.setAttribute("aria-pressed", each === button);
  filter();
}

function showClusters() {
  const least = Number(byId("threshold").value);
  const clusterOf = new Map();
  for (const row of rows.filter((each) => each.score >= least)) {
    const joined = new Set(row.ids.flatMap((id) => [...(clusterOf.get(id) ?? [id])]));
    for (const id of joined) clusterOf.set(id, joined);
  }
  const clusters = [...new Set(clusterOf.values())].filter((each) => each.size > 2);
  byId("threshold-value").textContent = `${least.toFixed(2)}: ${counted(clusters.length, "cluster")}`;
  byId("clusters").replaceChildren();
  for (const cluster of clusters) {
    const item = add(byId("clusters"), "li");
    const button = add(item, "button", counted(cluster.size, "work"), "action");
    button.title = "Show only their pairs";
    button.setAttribute("aria-pressed", false);
    button.onclick = () => choose(cluster === chosenCluster ? null : cluster, button);
    const named = [...cluster].slice(0, NAMES_IN_A_CLUSTER).map((id) => names.get(id));
    if (cluster.size > named.length) named.push(`and ${cluster.size - named.length} more`);
    add(item, "span", named.join(" · "));
  }
  chosenCluster = null;
  filter();
}

byId("find").oninput = filter;
byId("all").onclick = () => choose(null);
byId("threshold").oninput = showClusters;
for (const row of rows) {
  row.element.onclick = (event) => {
    if (event.target !== row.link && getSelection().isCollapsed) row.link.click();
  };
}

// One pair, side by side. A place is a file's index, its first line and its last.

const HUES = [215, 30, 150, 290, 0, 185];
const panes = [...document.querySelectorAll(".side .code")];
let unpacked = null;
let lines = [];
let passages = [];
let current = -1;

async function unpack() {
  const bytes = Uint8Array.from(atob(byId("packed").textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const linesAt = (side, [file, first, last]) => lines[side][file].slice(first - 1, last);
const paint = (line, passage) => line.style.setProperty("--hue", HUES[passage % HUES.length]);

function showCode(pane, files) {
  pane.replaceChildren();
  pane.scrollTop = 0;
  return files.map((file) => {
    const section = add(pane, "div");
    add(section, "h3", file.name);
    return file.lines.map((html, index) => {
      const line = add(section, "div", "", "line");
      line.dataset.line = file.margin ? file.margin[index] : index + 1;
      line.innerHTML = html; // Escaped by the highlighter.
      return line;
    });
  });
}

function markPassage(places, index) {
  places.forEach((place, side) => {
    const marked = linesAt(side, place);
    for (const line of marked) {
      line.classList.add("shared");
      paint(line, index);
      line.onclick = () => getSelection().isCollapsed && goTo(index, side);
    }
    const tag = add(marked[0], "button", index + 1, "tag");
    marked[0].prepend(tag);
    tag.setAttribute("aria-label", `Show passage ${index + 1} on the other side`);
    tag.onclick = (event) => {
      event.stopPropagation();
      goTo(index, side);
    };
  });
}

/** Brings both places to the same height. The side that was clicked stays, if its start is in sight. */
function reveal(places, clicked) {
  for (const line of document.querySelectorAll(".current")) line.classList.remove("current");
  const marked = places.map((place, side) => linesAt(side, place));
  for (const line of marked.flat()) line.classList.add("current");
  const top = (side) => marked[side][0].getBoundingClientRect().top - panes[side].getBoundingClientRect().top;
  const stays = clicked !== undefined && top(clicked) > 20;
  const height = Math.min(stays ? top(clicked) : 64, ...panes.map((pane, side) => top(side) + pane.scrollTop));
  panes.forEach((pane, side) => (pane.scrollTop += top(side) - height));
}

function goTo(index, clicked) {
  current = index;
  // Passages may share a line.
  passages[index].forEach((place, side) => linesAt(side, place).forEach((line) => paint(line, index)));
  reveal(passages[index], clicked);
  byId("position").textContent = `Passage ${index + 1} of ${passages.length}`;
}

function showRarities({ rarities, moreRarities }) {
  const list = byId("rare").querySelector("ul");
  byId("rare").hidden = !rarities.length;
  byId("rare").querySelector("summary").textContent = `${counted(rarities.length + moreRarities, "rare thing")} in common`;
  list.replaceChildren();
  for (const { kind, text, works, places } of rarities) {
    const item = add(list, "li", `The ${kind} `);
    const hasPlaces = places.every(Boolean);
    const holder = hasPlaces ? add(item, "button") : item;
    if (hasPlaces) holder.onclick = () => reveal(places);
    add(holder, "code", text);
    add(item, "span", works > 2 ? ` in these and ${counted(works - 2, "other")}` : " in only these two", "muted");
  }
  if (moreRarities) add(list, "li", `and ${moreRarities} more`);
}

function showPair(row, data) {
  const pair = data.pairs[row.rank];
  lines = panes.map((pane, side) => showCode(pane, data.works[pair.works[side]]));
  passages = pair.passages;
  current = -1;
  passages.forEach(markPassage);
  showRarities(pair);
  panes.forEach((pane, side) => {
    const written = lines[side].flat().filter((line) => line.textContent.trim());
    const shared = written.filter((line) => line.classList.contains("shared")).length;
    pane.previousElementSibling.replaceChildren(...row.cells[side].cloneNode(true).childNodes);
    add(pane.previousElementSibling, "span", ` · ${shared} of ${counted(written.length, "line")} marked`, "muted small");
  });
  byId("previous-passage").disabled = byId("next-passage").disabled = !passages.length;
  byId("position").textContent = passages.length
    ? `${counted(passages.length, "shared passage")}. Click one to see it on the other side.`
    : "No passage is long enough to mark.";
  const isBelow = (place, side) => linesAt(side, place)[0].getBoundingClientRect().bottom > panes[side].getBoundingClientRect().bottom;
  if (passages[0]?.some(isBelow)) goTo(0);
}

byId("next-passage").onclick = () => goTo((current + 1) % passages.length);
byId("previous-passage").onclick = () => goTo((current > 0 ? current : passages.length) - 1);

// The address names the open pair, so Back and a link to it work.

let opened = null;
let listTop = 0;

async function route() {
  const before = opened;
  const row = (opened = rows.find((each) => location.hash === `#pair-${each.rank}`));
  if (row && !before) listTop = scrollY;
  byId("overview").hidden = Boolean(row);
  byId("pair").hidden = !row;
  if (!row) {
    if (before) scrollTo(0, listTop);
    before?.link.focus();
    return;
  }
  byId("pair-title").textContent = `Pair ${row.rank} · score ${row.score.toFixed(2)}`;
  if (!before) byId("pair-title").focus();
  const listed = rows.filter((each) => each === row || !each.element.hidden);
  for (const [id, step] of [["previous-pair", -1], ["next-pair", 1]]) {
    const other = listed[listed.indexOf(row) + step];
    if (other) byId(id).href = other.link.hash;
    else byId(id).removeAttribute("href");
  }
  const data = await (unpacked ??= unpack().catch(() => null));
  byId("trouble").hidden = Boolean(data);
  if (data && row === opened) showPair(row, data);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
// A browser restores what was typed only after the script has run.
addEventListener("pageshow", showClusters);
showClusters();
route();
