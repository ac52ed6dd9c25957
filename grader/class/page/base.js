"use strict";

// The class's data, and what the other files build the page from.

const byId = id => document.getElementById(id);
const block = id => JSON.parse(byId(id).textContent);
const { terms, shard, rows, tallies, verdicts } = block("data");
const PAGE = 100;
const VERDICTS = {
  pass: "Passes", slow: "Too slow", wrong: "Wrong answer", crash: "Crashes", memory: "Out of memory", output: "Too much output",
  build: "Does not build", rule: "Breaks a rule", error: "Could not be graded", todo: "Not written", missing: "Not handed in",
};

// make is the only way that text gets into the page, and it never parses any.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child != null) element.append(child);
  return element;
}
const sized = (element, side, size) => { element.style[side] = size; return element; };
const tag = (verdict, text = verdict) => make("span", { className: `tag ${verdict}` }, text);
const link = (text, onclick) => make("button", { className: "link", onclick }, text);
const quiet = (text, name = "p") => make(name, { className: "quiet" }, text);
const number = n => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (part, whole) => `${whole ? Math.floor(100 * part / whole) : 0}%`;
const label = row => row.platform === "canvas" ? row.student : row.name || row.student;
const everyone = rows.map((_, i) => i);
const worksOf = i => block(`student-${i}`);

function bar(parts) {
  const whole = parts.reduce((sum, [, n]) => sum + n, 0);
  return make("span", { className: "bar" }, parts.filter(([, n]) => n > 0).map(([verdict, n]) =>
    sized(make("i", { className: verdict, title: `${verdict}: ${number(n)}` }), "width", `${100 * n / whole}%`)));
}

const groups = tallies.flatMap((tally, exercise) => (tally.groups ?? []).map(group => ({ ...group, exercise, title: group.exact ?? group.title })));
const likenesses = tallies.flatMap((tally, exercise) => (tally.alike ?? []).map(alike => ({ ...alike, exercise })));
const idOf = exercise => terms.exercises[exercise].id;
const exerciseNamed = id => terms.exercises.findIndex(exercise => exercise.id === id);

// The bars of the distribution: each has the students whose totals lie in a range.
const counted = everyone.filter(i => rows[i].total !== null && (rows[i].status !== "missing" || rows[i].total > 0));
const bins = (() => {
  const width = Math.ceil((terms.max + 1) / 13), step = counted.every(i => Number.isInteger(rows[i].total)) ? 1 : 0.01;
  const all = Array.from({ length: Math.floor(terms.max / width) + 1 }, (_, n) => {
    const low = n * width, high = Math.min(low + width - step, terms.max);
    return { low, range: low === high ? `${low}` : `${low}–${+high.toFixed(2)}`, students: [] };
  });
  for (const i of counted) all[Math.max(0, Math.min(Math.floor(rows[i].total / width), all.length - 1))].students.push(i);
  if (counted.some(i => rows[i].total > terms.max)) all.at(-1).range += "+";
  return all;
})();

// onOpen fills a details element when it is first opened.
function onOpen(summary, fill, open = false) {
  const details = make("details", { open }, make("summary", {}, summary));
  const complete = () => { if (details.open && details.children.length === 1) details.append(fill()); };
  details.ontoggle = complete;
  complete();
  return details;
}

function listing(part) {
  const lines = part.source.replace(/\n$/, "").split("\n");
  return make("div", {}, quiet(part.file),
    make("pre", { className: "source" }, lines.map((line, n) => make("span", { className: part.lines?.includes(n + 1) ? "marked" : "" }, `${line}\n`))));
}
