
// The address holds the view, so that a reload, Back and a link all show the same.
// Whatever changes the view changes the address, and the page follows.

const VIEW_KEYS = ["show", "in", "search", "sort", "page", "student", "exercise"];
let current = {};

function go(changes, method = "pushState") {
  const kept = Object.entries({ ...current, ...changes }).filter(([key, value]) => value && !(key === "page" && +value === 1));
  history[method](null, "", `#${new URLSearchParams(kept)}`);
  follow();
}

function follow() {
  const before = current, address = new URLSearchParams(location.hash.slice(1));
  current = Object.fromEntries(VIEW_KEYS.map(key => [key, address.get(key) ?? ""]));
  const changed = (...keys) => keys.some(key => before[key] !== current[key]);
  if (changed("show", "in")) showFilter(current);
  if (changed("show", "in", "search", "sort", "page")) showList(current);
  if (changed("student", "exercise")) showStudent(current);
  if (before.student && !current.student) byId(`row-${rows.findIndex(row => row.student === before.student)}`)?.focus();
}

const openStudent = (i, exercise) => go({ student: rows[i].student, exercise: terms.exercises[exercise]?.id });
const focusList = options => (filter.about ? byId("about") : byId("table").querySelector("tbody .link") ?? byId("search")).focus(options);

// narrow lists a filter's students, and takes the eye and the keyboard there.
function narrow(chosen) {
  go({ in: "", search: "", page: "", student: "", exercise: "", ...chosen });
  focusList({ preventScroll: true });
  byId("students").scrollIntoView();
}

byId("title").textContent = [terms.course, terms.title || terms.assignment].filter(Boolean).join(": ");
byId("summary").textContent = [
  count(rows.length, "student"), count(terms.exercises.length, "exercise"), count(terms.max, "point"),
  shard.n > 1 && `shard ${shard.k}/${shard.n}`, terms.practice && "practice scores", terms.left_out && `left out: ${terms.left_out.join(", ")}`,
].filter(Boolean).join(" · ");
byId("table").tHead.append(make("tr", {}, columns.map(([heading], n) => make("th", { scope: "col" }, link(heading, () => {
  const { column, direction } = sortOf(current);
  go({ sort: `${column === n && direction > 0 ? "-" : ""}${n}`, page: "" }, "replaceState");
})))));
// One search is one step back, however many letters it has.
byId("search").oninput = event => go({ search: event.target.value, page: "" }, current.search ? "replaceState" : "pushState");
byId("find").onsubmit = event => {
  event.preventDefault();
  if (listed.length === 1) openStudent(listed[0]);
};
byId("show").onchange = event => go({ show: event.target.value, page: "" });
byId("in").onchange = event => go({ in: event.target.value, show: current.show.includes(":") ? "" : current.show, page: "" });
byId("filter").onclick = byId("outside").onclick = () => narrow({ show: "", search: current.search });
byId("close").onclick = () => go({ student: "", exercise: "" });
byId("student").oncancel = event => {
  event.preventDefault();
  byId("close").click();
};
byId("student").onclose = event => { if (current.student && !event.target.open) byId("close").click(); }; // a browser may close it unasked
onpopstate = follow;
showScores();
showExercises();
showLikenesses();
byId("sections").append(...[...document.querySelectorAll("section:not([hidden]) > h2")].map(heading => link(heading.textContent, () => {
  Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
  heading.scrollIntoView();
})));
follow();
if (current.show || current.search) byId("students").scrollIntoView();
