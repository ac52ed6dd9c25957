"use strict";

const byId = id => document.getElementById(id);
const block = id => JSON.parse(byId(id).textContent);
const { terms, shard, rows, tallies, verdicts } = block("data");
const PAGE = 100;
const VERDICTS = ["pass", "slow", "wrong", "crash", "memory", "output", "build", "rule", "error", "todo", "missing"];

// make is the only way that text gets into the page, and it never parses any.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child != null) element.append(child);
  return element;
}
const sized = (element, side, size) => { element.style[side] = size; return element; };
const tag = (verdict, text = verdict) => make("span", { className: `tag ${verdict}` }, text);
const link = (text, onclick) => make("button", { className: "link", onclick }, text);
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

// The overview.

function showScores() {
  const counted = everyone.filter(i => rows[i].total !== null && rows[i].status !== "missing");
  const totals = counted.map(i => rows[i].total).sort((a, b) => a - b);
  const figure = (value, caption) => make("div", {}, make("b", {}, value), caption);
  const flagged = (status, caption) => {
    const students = everyone.filter(i => rows[i].status === status);
    return students.length ? make("button", { className: status, onclick: () => narrow(caption, students) }, make("b", {}, number(students.length)), caption) : null;
  };
  const figures = totals.length ? [
    figure(`${Math.floor(Math.round(100 * (totals[totals.length >> 1] + totals[(totals.length - 1) >> 1])) / 2) / 100} / ${terms.max}`, "median"),
    figure((totals.reduce((a, b) => a + b) / totals.length).toFixed(1), "mean"),
    figure(number(totals.filter(total => total === terms.max).length), "full marks"),
  ] : [];
  figures.push(flagged("review", "to review"), flagged("error", "not graded"), flagged("missing", "nothing handed in"));
  byId("figures").append(...figures.filter(Boolean));

  const width = Math.ceil((terms.max + 1) / 13);
  const bins = Array.from({ length: Math.floor(terms.max / width) + 1 }, () => []);
  for (const i of counted) bins[Math.min(Math.floor(rows[i].total / width), bins.length - 1)].push(i);
  const whole = totals.every(Number.isInteger);
  const tallest = Math.max(1, ...bins.map(bin => bin.length));
  byId("distribution").append(...bins.map((bin, n) => {
    const low = n * width, high = Math.min(low + width - (whole ? 1 : 0.01), terms.max);
    const range = low === high ? `${low}` : `${low}–${+high.toFixed(2)}`;
    return make("button", { disabled: !bin.length, ariaLabel: `${range} points: ${count(bin.length, "student")}`, onclick: () => narrow(`${range} points`, bin) },
      make("span", {}, bin.length ? number(bin.length) : ""),
      sized(make("i"), "height", `${76 * bin.length / tallest}%`),
      make("span", { className: "quiet" }, range));
  }));
}

function mistakeList(mistakes, named) {
  if (!mistakes.length) return make("p", { className: "quiet" }, "None.");
  const list = make("div");
  const left = mistakes.toSorted((a, b) => b.students.length - a.students.length);
  const more = link("", () => extend(PAGE));
  function extend(n) {
    list.append(...left.splice(0, n).map(m => {
      const id = terms.exercises[m.exercise].id;
      return make("div", { className: "line mistake" },
        link(count(m.students.length, "student"), () => narrow(`${id}: ${m.text}`, m.students, m.exercise)),
        tag(m.verdict), make("span", {}, named ? make("b", {}, `${id} `) : null, m.text));
    }));
    Object.assign(more, { textContent: `${number(left.length)} more`, hidden: !left.length });
  }
  extend(8);
  return make("div", {}, list, more);
}

const mistakesOf = exercise => (tallies[exercise].mistakes ?? []).map(m => ({ ...m, exercise }));

function caseList(exercise) {
  const cases = tallies[exercise].cases ?? [];
  if (!cases.length) return make("p", { className: "quiet" }, "No solution ran.");
  return cases.map((c, n) => {
    const name = `${c.group}: ${c.name}`;
    const failers = () => everyone.filter(i => !["", "pass"].includes(verdicts[worksOf(i)[exercise].cases[n] ?? 0]));
    return make("div", { className: "line rate", title: `${c.passed} passed, ${c.failed} failed, ${c.skipped} skipped` },
      c.failed + c.skipped ? link(name, () => narrow(`${terms.exercises[exercise].id}: did not pass ${name}`, failers(), exercise)) : make("span", {}, name),
      bar([["pass", c.passed], ["wrong", c.failed], ["skipped", c.skipped]]),
      make("span", { className: "end" }, percent(c.passed, c.passed + c.failed + c.skipped)));
  });
}

// onOpen fills a details element when it is first opened.
function onOpen(summary, fill, open = false) {
  const details = make("details", { open }, make("summary", {}, summary));
  const complete = () => { if (details.open && details.children.length === 1) details.append(fill()); };
  details.ontoggle = complete;
  complete();
  return details;
}

function showExercises() {
  byId("legend").append(...VERDICTS.filter(v => rows.some(row => row.verdicts.includes(v))).map(v => tag(v)));
  byId("common").append(mistakeList(terms.exercises.flatMap((_, e) => mistakesOf(e)), true));
  terms.exercises.forEach((exercise, e) => {
    const parts = VERDICTS.map(verdict => [verdict, rows.filter(row => row.verdicts[e] === verdict).length]);
    const passed = parts[0][1];
    byId("tallies").append(onOpen(
      make("span", { className: "line" }, make("b", { title: exercise.title }, exercise.id), bar(parts),
        make("span", { className: "end" }, `${number(passed)} passed (${percent(passed, rows.length)})`)),
      () => make("div", { className: "halves" },
        make("div", {}, make("h3", {}, "Pass rate of each case, among the solutions that ran"), caseList(e)),
        make("div", {}, make("h3", {}, "Students with the same mistake"), mistakeList(mistakesOf(e), false))),
      terms.exercises.length === 1));
  });
}

// The table, of which only one page is ever in the document.

const columns = [
  ["student", row => label(row)],
  ["total", row => row.total ?? -1],
  ...terms.exercises.map((exercise, e) => [exercise.id, row => row.scores[e] ?? -1]),
  ["status", row => row.status],
];
const view = { subset: everyone, focus: -1, column: 0, direction: 1, page: 0, listed: [] };
const alphabet = new Intl.Collator("en", { numeric: true });
const fold = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = rows.map(row => fold([row.student, row.name, row.email, row.number].join(" ")));

function narrow(title, subset, focus = -1) {
  Object.assign(view, { subset, focus });
  Object.assign(byId("filter"), { hidden: !title, textContent: `✕ ${title}`, title });
  byId("search").value = "";
  list();
  byId("students").scrollIntoView();
}

function list() {
  const words = fold(byId("search").value).split(/\s+/), value = columns[view.column][1];
  const order = (a, b) => typeof a === "string" ? alphabet.compare(a, b) : a - b;
  view.listed = view.subset.filter(i => words.every(word => searchable[i].includes(word)))
    .sort((a, b) => view.direction * order(value(rows[a]), value(rows[b])));
  [...byId("table").tHead.rows[0].cells].forEach((cell, n) => {
    cell.ariaSort = n !== view.column ? null : view.direction > 0 ? "ascending" : "descending";
  });
  turnTo(0);
}

function turnTo(page) {
  view.page = page;
  const first = page * PAGE, shown = view.listed.slice(first, first + PAGE);
  byId("count").textContent = (view.listed.length > PAGE ? `${number(first + 1)}–${number(first + shown.length)} of ` : "") + count(view.listed.length, "student");
  byId("earlier").disabled = page === 0;
  byId("later").disabled = first + PAGE >= view.listed.length;
  byId("table").tBodies[0].replaceChildren(...shown.map(i => {
    const row = rows[i];
    const scores = row.verdicts.map((verdict, e) =>
      make("button", { className: `tag ${verdict}`, title: verdict, tabIndex: -1, onclick: () => openStudent(i, e) }, `${row.scores[e] ?? "error"}`));
    const status = [row.status === "graded" ? null : tag(row.status), row.late ? tag("graded", "late") : null];
    return make("tr", {}, [link(label(row), () => openStudent(i, view.focus)), make("b", {}, `${row.total ?? "error"}`), ...scores, status].map(cell => make("td", {}, cell)));
  }));
}

// One student.

function workView(work, exercise) {
  const cases = work.cases.map((verdict, n) => {
    const c = tallies[exercise].cases[n];
    return verdict ? tag(verdicts[verdict], `${c.group}: ${c.name}` + (verdicts[verdict] === "pass" ? " ✓" : ` · ${verdicts[verdict]}`)) : null;
  });
  const code = work.code.flatMap((part) => [
    make("p", { className: "quiet" }, part.file),
    make("pre", { className: "source" },
      part.source.replace(/\n$/, "").split("\n").map((line, n) => make("span", { className: part.lines?.includes(n + 1) ? "marked" : "" }, `${line}\n`))),
  ]);
  return make("div", { className: "halves" },
    make("div", {}, code.length ? code : make("p", { className: "quiet" }, "No code.")),
    make("div", {}, work.feedback ? make("pre", { className: "feedback" }, work.feedback) : null, make("div", { className: "cases" }, cases)));
}

function openStudent(i, focus) {
  const row = rows[i], works = worksOf(i), place = view.listed.indexOf(i);
  const opened = focus >= 0 ? focus : Math.max(0, row.verdicts.findIndex(verdict => verdict !== "pass"));
  const sections = works.map((work, e) => onOpen(
    [make("b", {}, `${terms.exercises[e].id} `), tag(row.verdicts[e]), ` ${row.scores[e] ?? "–"} / ${terms.exercises[e].max}`],
    () => workView(work, e), e === opened));
  byId("who").textContent = `${label(row)}: ${row.total ?? "–"} / ${terms.max}`;
  byId("works").replaceChildren(make("div", {},
    make("p", { className: "quiet" }, [row.student, row.number, row.late && "late", `feedback/${row.feedback}`].filter(Boolean).join(" · ")),
    (row.notes ?? []).map(note => make("p", {}, tag(row.status, "note"), ` ${note}`)), sections));
  for (const [id, other] of [["previous", view.listed[place - 1]], ["next", view.listed[place + 1]]]) {
    Object.assign(byId(id), { disabled: other === undefined, onclick: () => openStudent(other, focus) });
  }
  if (!byId("student").open) byId("student").showModal();
  if (focus >= 0) sections[focus].scrollIntoView();
  else byId("student").scrollTop = 0;
}

byId("title").textContent = terms.course;
byId("summary").textContent = [
  count(rows.length, "student"), count(terms.exercises.length, "exercise"), count(terms.max, "point"),
  shard.n > 1 && `shard ${shard.k}/${shard.n}`, terms.practice && "practice scores", terms.left_out && `left out: ${terms.left_out.join(", ")}`,
].filter(Boolean).join(" · ");
byId("table").tHead.append(make("tr", {}, columns.map(([heading], n) => make("th", { scope: "col" }, link(heading, () => {
  Object.assign(view, { column: n, direction: view.column === n ? -view.direction : 1 });
  list();
})))));
byId("search").oninput = list;
byId("filter").onclick = () => narrow("", everyone);
byId("earlier").onclick = () => turnTo(view.page - 1);
byId("later").onclick = () => turnTo(view.page + 1);
byId("close").onclick = () => byId("student").close();
showScores();
showExercises();
list();
