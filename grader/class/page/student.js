
// One student, in a dialog.

function workView(i, work, exercise) {
  const cases = work.cases.map((verdict, n) => verdict
    ? tag(verdicts[verdict], caseName(tallies[exercise].cases[n]) + (verdicts[verdict] === "pass" ? " ✓" : ` · ${verdicts[verdict]}`)) : null);
  const own = set => set.exercise === exercise && set.students.includes(i);
  const others = set => count(set.students.length - 1, "other");
  const code = [...work.code, ...work.rivals ?? []].map(listing);
  return make("div", { className: "halves work" },
    make("div", {}, code.length ? code : quiet("No code.")),
    make("div", {},
      groups.filter(own).map(group => make("p", {}, `${group.title} `, group.students.length > 1 ? link(`(as ${others(group)})`, () => narrow(groupFilter(group))) : null)),
      likenesses.filter(own).map(alike => make("p", {}, link(`Alike with ${others(alike)}`, () => narrow(alikeFilter(alike))), `: ${likenessWords(alike)}`)),
      work.feedback ? make("pre", { className: "feedback" }, work.feedback) : null, make("div", { className: "cases" }, cases)));
}

function adjustmentView({ exercise, change, comment, moved }) {
  return make("p", { className: "adjustment" }, tag("adjusted", change || "comment"), " ", make("b", {}, exercise || "total"),
    comment ? ` ${comment}` : null, moved ? [" ", tag("review", moved)] : null);
}

function showStudent(view) {
  const dialog = byId("student"), i = view.student ? rows.findIndex(row => row.student === view.student) : -1;
  if (i < 0) return dialog.close();
  const row = rows[i], place = listed.indexOf(i), asked = exerciseNamed(view.exercise || view.in);
  const opened = asked >= 0 ? asked : Math.max(0, row.verdicts.findIndex(verdict => Object.hasOwn(VERDICTS, view.show) ? verdict === view.show : verdict !== "pass"));
  const beside = own => own ? ` (${own})` : "";
  const sections = worksOf(i).map((work, e) => onOpen(
    [make("b", {}, `${idOf(e)} `), tag(row.verdicts[e]), ` ${row.scores[e] ?? "–"} / ${terms.exercises[e].max}${beside(ownScore(row, e))}`],
    () => workView(i, work, e), e === opened));
  byId("who").textContent = `${label(row)}: ${row.total ?? "–"} / ${terms.max}${beside(ownScore(row))}`;
  byId("works").replaceChildren(make("div", {},
    quiet([row.student, row.number, row.late && "late", `feedback/${row.feedback}`].filter(Boolean).join(" · ")),
    (row.notes ?? []).map(note => make("p", {}, tag(row.status, "note"), ` ${note}`)), (row.adjustments ?? []).map(adjustmentView), sections));
  const stepTo = at => place >= 0 && at in listed && (() => go({ student: rows[listed[at]].student, page: Math.floor(at / PAGE) + 1 }, "replaceState"));
  stepper("previous", "next", stepTo(place - 1), stepTo(place + 1));
  if (!dialog.open) dialog.showModal();
  byId("works").scrollTop = 0;
  if (asked > 0) sections[asked].scrollIntoView();
}
