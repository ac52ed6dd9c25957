
// Which students are listed. The address names a filter by "show", and its exercise by "in".

const isAdjusted = row => row.adjustments?.some(adjustment => adjustment.change);
const FLAGS = {
  review: ["To review", row => row.status === "review"],
  ungraded: ["Not graded", row => row.status === "error"],
  absent: ["Nothing handed in", row => row.status === "missing"],
  late: ["Late", row => row.late],
  adjusted: ["Adjusted", isAdjusted],
};

const groupFilter = group => ({ show: `group:${group.key}`, in: idOf(group.exercise) });
const alikeFilter = alike => ({ show: `alike:${rows[alike.students[0]].student}`, in: idOf(alike.exercise) });
const caseName = c => `${c.group}: ${c.name}`;

// filterOf returns a filter's title and students, and what else is shown of it. A filter
// that an earlier grading had may be gone.
function filterOf(show, exercise) {
  const where = (title, has) => ({ title, students: everyone.filter(i => has(rows[i], i)) });
  const [, kind, name] = show.match(/^(\w+):(.*)$/s) ?? [];
  const within = exercise < 0 ? "" : `${idOf(exercise)}: `;
  const group = kind === "group" && groups.find(group => group.key === name);
  const alike = kind === "alike" && likenesses.find(alike => alike.exercise === exercise && alikeFilter(alike).show === show);
  const bin = kind === "points" && bins.find(bin => `${bin.low}` === name);
  const failed = kind === "case" ? tallies[exercise]?.cases?.findIndex(c => caseName(c) === name) : -1;
  if (!show) return { title: "", students: everyone };
  if (group) return { title: within + group.title, students: group.students, about: () => groupView(group) };
  if (alike) return { title: `${within}alike hand-ins`, students: alike.students, about: () => alikeView(alike) };
  if (bin) return { title: `${bin.range} points`, students: bin.students };
  if (failed >= 0) return where(`${within}did not pass ${name}`, (_, i) => !["", "pass"].includes(verdicts[worksOf(i)[exercise].cases[failed] ?? 0]));
  if (Object.hasOwn(FLAGS, show)) return where(...FLAGS[show]);
  if (Object.hasOwn(VERDICTS, show)) return where(within + VERDICTS[show], row => exercise < 0 ? row.verdicts.includes(show) : row.verdicts[exercise] === show);
  return { title: "A filter that these results do not have", students: [] };
}

// Letters that Unicode does not take apart, and the other ways in which people type some.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const SPELT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };
const respell = (text, letters) => text.normalize().toLowerCase().replace(/[^\0-\x7f]/g, letter => letters[letter] ?? letter);
const fold = text => respell(text.normalize("NFKD").replace(/[\p{M}ʻʼ]/gu, ""), PLAIN);
const searchable = rows.map(row => {
  const known = [row.student, row.name, row.email, row.number].join(" ");
  return fold(`${known} ${respell(known, SPELT)}`).replace(/[^\p{L}\p{N} ]/gu, "");
});

// matcher tells whether a student has every word of a search, in any order.
function matcher(search) {
  const words = fold(search).split(/[\s,;]+/).map(word => word.replace(/[^\p{L}\p{N}]/gu, ""));
  return i => words.every(word => searchable[i].includes(word));
}
