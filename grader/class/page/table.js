
// The list of students, of which only one page is ever in the document.

const columns = [
  ["student", row => label(row)],
  ["total", row => row.total ?? -1],
  ...terms.exercises.map((exercise, e) => [exercise.id, row => row.scores[e] ?? -1]),
  ["status", row => row.status],
];
const alphabet = new Intl.Collator("en", { numeric: true });
let filter, listed = [];

// ownScore returns etude's score of an exercise, or its total, where an adjustment has changed that.
function ownScore(row, e) {
  if (!row.own) return null;
  const [own, given] = e === undefined ? [row.own_total, row.total] : [row.own[e], row.scores[e]];
  return own === given ? null : `etude: ${own ?? "error"}`;
}

function showFilter(view) {
  const exercise = exerciseNamed(view.in), option = (value, text) => make("option", { value }, text);
  filter = filterOf(view.show, exercise);
  const choices = [...Object.keys(VERDICTS), ...Object.keys(FLAGS)].map(show => [show, filterOf(show, exercise).students.length])
    .filter(([show, n]) => n || show === view.show).map(([show, n]) => option(show, `${VERDICTS[show] ?? FLAGS[show][0]} (${number(n)})`));
  const other = view.show.includes(":") ? [option(view.show, "These students")] : [];
  byId("show").replaceChildren(option("", "Everyone"), ...choices, ...other);
  byId("show").value = view.show;
  byId("in").replaceChildren(option("", "in any exercise"), ...terms.exercises.map(({ id }) => option(id, `in ${id}`)));
  Object.assign(byId("in"), { value: exercise < 0 ? "" : view.in, hidden: terms.exercises.length === 1 });
  Object.assign(byId("filter"), { hidden: !filter.title, textContent: `✕ ${filter.title}`, title: `Remove the filter: ${filter.title}` });
  byId("about").hidden = !filter.about;
  byId("about").replaceChildren(...filter.about?.() ?? []);
}

// sortOf reads the column's place, which has a minus for the falling order.
function sortOf(view) {
  const column = Math.abs(view.sort);
  return { column: columns[column] ? column : 0, direction: view.sort.startsWith("-") ? -1 : 1 };
}

function showList(view) {
  const { column, direction } = sortOf(view), value = columns[column][1], matches = matcher(view.search);
  const order = (a, b) => typeof a === "string" ? alphabet.compare(a, b) : a - b;
  listed = filter.students.filter(matches).sort((a, b) => direction * order(value(rows[a]), value(rows[b])));
  [...byId("table").tHead.rows[0].cells].forEach((cell, n) => { cell.ariaSort = n !== column ? null : direction > 0 ? "ascending" : "descending"; });
  if (byId("search").value !== view.search) byId("search").value = view.search;
  const outside = view.search.trim() ? everyone.filter(matches).length - listed.length : 0;
  Object.assign(byId("outside"), { hidden: !outside, textContent: `Show ${number(outside)} more ${outside === 1 ? "match" : "matches"} outside the filter` });

  const pages = Math.ceil(listed.length / PAGE), page = Math.max(1, Math.min(Math.floor(view.page) || 1, pages));
  const first = (page - 1) * PAGE, shown = listed.slice(first, first + PAGE);
  byId("count").textContent = (pages > 1 ? `${number(first + 1)}–${number(first + shown.length)} of ` : "") + count(listed.length, "student") + (outside ? " in the filter." : "");
  byId("pages").hidden = pages < 2;
  stepper("earlier", "later", page > 1 && (() => go({ page: page - 1 })), page < pages && (() => go({ page: page + 1 })));
  byId("table").tBodies[0].replaceChildren(...shown.map(tableRow));
}

// stepper sets up two buttons. One that has nowhere to go hands the focus to the other.
function stepper(backId, onId, back, on) {
  const focused = document.activeElement;
  const buttons = [[backId, back], [onId, on]].map(([id, step]) => Object.assign(byId(id), { disabled: !step, onclick: step || null }));
  if (buttons.includes(focused) && focused.disabled) buttons.find(button => !button.disabled)?.focus();
}

function tableRow(i) {
  const row = rows[i], small = text => text ? make("small", {}, text) : null;
  const name = Object.assign(link(label(row), () => openStudent(i)), { id: `row-${i}` });
  const scores = row.verdicts.map((verdict, e) => [
    make("button", { className: `tag ${verdict}`, title: VERDICTS[verdict], tabIndex: -1, onclick: () => openStudent(i, e) },
      `${row.scores[e] ?? "–"}`, small(verdict !== "pass" && verdict)),
    small(ownScore(row, e)),
  ]);
  const total = [make("b", {}, `${row.total ?? "error"}`), small(ownScore(row))];
  const status = [row.status === "graded" ? null : tag(row.status), row.late ? tag("graded", "late") : null, isAdjusted(row) ? tag("adjusted") : null];
  return make("tr", {}, [name, total, ...scores, status].map(cell => make("td", {}, cell)));
}
