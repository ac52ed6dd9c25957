
// The sections above the list of students.

function showScores() {
  const totals = counted.map(i => rows[i].total).sort((a, b) => a - b);
  const figure = (value, caption) => make("div", {}, make("b", {}, value), caption);
  const flagged = (show, className) => {
    const { title, students } = filterOf(show, -1);
    return students.length ? make("button", { className, onclick: () => narrow({ show }) }, make("b", {}, number(students.length)), title.toLowerCase()) : null;
  };
  const figures = totals.length ? [
    figure(`${Math.floor(Math.round(100 * (totals[totals.length >> 1] + totals[(totals.length - 1) >> 1])) / 2) / 100} / ${terms.max}`, "median"),
    figure((totals.reduce((a, b) => a + b) / totals.length).toFixed(1), "mean"),
    figure(number(totals.filter(total => total >= terms.max).length), "full marks"),
  ] : [];
  figures.push(flagged("review", "review"), flagged("ungraded", "error"), flagged("absent", "missing"), flagged("adjusted", "adjusted"));
  byId("figures").append(...figures.filter(Boolean));

  const tallest = Math.max(1, ...bins.map(bin => bin.students.length));
  byId("distribution").append(...bins.map(({ low, range, students }) =>
    make("button", { disabled: !students.length, ariaLabel: `${range} points: ${count(students.length, "student")}`, onclick: () => narrow({ show: `points:${low}` }) },
      make("span", {}, students.length ? number(students.length) : ""),
      sized(make("i"), "height", `${70 * students.length / tallest}%`),
      quiet(range, "span"))));
}

// shortList shows the first few items, and more on demand.
function shortList(items, line) {
  if (!items.length) return quiet("None.");
  const list = make("div"), left = [...items];
  const more = link("", () => extend(PAGE)[0].querySelector("button").focus());
  function extend(n) {
    const lines = left.splice(0, n).map(line);
    list.append(...lines);
    Object.assign(more, { textContent: `${number(left.length)} more`, hidden: !left.length });
    return lines;
  }
  extend(8);
  return make("div", {}, list, more);
}

function groupList(some, named) {
  return shortList(some.toSorted((a, b) => b.students.length - a.students.length), group =>
    make("div", { className: "line mistake" },
      link(count(group.students.length, "student"), () => narrow(groupFilter(group))), tag(group.verdict),
      make("span", {}, named ? make("b", {}, `${idOf(group.exercise)} `) : null, group.title, group.advice ? quiet(group.advice) : null)));
}

function caseList(exercise) {
  const cases = tallies[exercise].cases ?? [];
  if (!cases.length) return quiet("No solution ran.");
  return cases.map(c => make("div", { className: "line rate", title: `${c.passed} passed, ${c.failed} failed, ${c.skipped} skipped` },
    c.failed + c.skipped ? link(caseName(c), () => narrow({ show: `case:${caseName(c)}`, in: idOf(exercise) })) : make("span", {}, caseName(c)),
    bar([["pass", c.passed], ["wrong", c.failed], ["skipped", c.skipped]]),
    make("span", { className: "end" }, percent(c.passed, c.passed + c.failed + c.skipped))));
}

// verdictLinks has a filter for each verdict that anyone has in an exercise, or in any.
function verdictLinks(exercise) {
  return Object.entries(VERDICTS).map(([show, words]) => {
    const { students } = filterOf(show, exercise), onclick = () => narrow({ show, in: terms.exercises[exercise]?.id });
    return students.length ? make("button", { className: `tag ${show}`, onclick }, `${words}: ${number(students.length)}`) : null;
  }).filter(Boolean);
}

function showExercises() {
  byId("legend").append(...verdictLinks(-1));
  byId("common").append(groupList(groups, true));
  terms.exercises.forEach((exercise, e) => {
    const parts = Object.keys(VERDICTS).map(verdict => [verdict, rows.filter(row => row.verdicts[e] === verdict).length]);
    const passed = parts[0][1], alone = terms.exercises.length === 1;
    byId("tallies").append(onOpen(
      make("span", { className: "line" }, make("b", { title: exercise.title }, exercise.id), bar(parts),
        make("span", { className: "end" }, `${number(passed)} passed (${percent(passed, rows.length)})`)),
      () => make("div", { className: "halves" },
        make("div", {}, alone ? null : make("p", { className: "cases" }, verdictLinks(e)), make("h3", {}, "Pass rate of each case, among the solutions that ran"), caseList(e)),
        make("div", {}, make("h3", {}, "Students with the same mistake"), groupList(groups.filter(group => group.exercise === e), false))),
      alone));
  });
}

const likenessWords = alike => alike.identical ? "the same text" : "the same but for names, comments and layout";

function showLikenesses() {
  byId("alike").hidden = !likenesses.length;
  byId("likenesses").append(shortList(likenesses, alike => make("div", { className: "line likeness" },
    link(count(alike.students.length, "student"), () => narrow(alikeFilter(alike))),
    make("span", {}, make("b", {}, `${idOf(alike.exercise)} `), alike.students.map(i => label(rows[i])).join(" · "), alike.identical ? quiet(" (the same text)", "span") : null))));
}

// What is shown of a filter, above its students.

function exampleView(d) {
  const parts = [["after", d.after], [d.is_test ? "test" : "call", d.call], ["input", d.input], ["got", d.got], ["want", d.want], ["why", d.reason]];
  return make("dl", {}, parts.filter(([, text]) => text).flatMap(([name, text]) => [quiet(name, "dt"), make("dd", {}, text)]));
}

function memberView(i, exercise, caption, lines) {
  const code = worksOf(i)[exercise].code;
  return make("div", {}, make("p", {}, caption, link(label(rows[i]), () => openStudent(i, exercise))),
    code.map(part => listing(lines && code.length === 1 ? { ...part, lines } : part)));
}

function groupView(group) {
  return [make("h3", {}, tag(group.verdict), ` ${idOf(group.exercise)}: ${group.title}`), make("div", { className: "halves work" },
    memberView(group.shortest, group.exercise, "The shortest is by ", group.example?.places?.map(place => place.line)),
    make("div", {}, group.advice ? make("p", {}, group.advice) : null, exampleView(group.example ?? {}),
      make("p", {}, "To comment on all of these, write ", make("code", {}, `group ${group.key}`), " as the student in a row of adjustments.csv, and run etude adjust.")))];
}

function alikeView(alike) {
  return [make("h3", {}, `${idOf(alike.exercise)}: ${likenessWords(alike)}`),
    make("div", { className: "halves" }, alike.students.slice(0, 4).map(i => memberView(i, alike.exercise, "")))];
}
