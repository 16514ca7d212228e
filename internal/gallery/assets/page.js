// Ties the masthead, the filters, the shelves and the detail view together.
"use strict";

const TICK = 80; // milliseconds
const form = $("filters"), fields = form.elements;
const detail = new Detail($("detail"), (object) => document.activeElement === $("pride") || shelves.focusOn(object));
const inspect = (object) => detail.open(object, shelves.groups.flatMap((group) => group.objects), !paused);
const shelves = new Shelves($("shelves"), inspect);
let paused = false, pride;

function setPaused(value) {
  paused = value;
  $("pause").textContent = paused ? "Play" : "Pause";
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  $("theme").textContent = dark ? "Light" : "Dark";
  const style = getComputedStyle(document.documentElement);
  for (const name of ["stator", "rotor", "dot", "faint"]) Specimen.colours[name] = style.getPropertyValue(`--${name}`);
  for (const specimen of [pride, detail.specimen, ...shelves.specimens()]) specimen?.draw();
}

function fillMasthead() {
  const sum = (list, of) => list.reduce((total, item) => total + of(item), 0);
  const number = (n) => (n < 1e7 ? grouped(n) : compact(n));
  const totals = [
    ["Distinct objects", number(zoo.objects.length)],
    ["Objects counted", number(sum(zoo.objects, (o) => tallyOf(o).count))],
    ["Soups searched", number(sum(zoo.censuses, (census) => census.soups))],
  ];
  if (zoo.censuses.length > 1) totals.push(["Censuses", number(zoo.censuses.length)]);
  $("totals").replaceChildren(...pairs(totals));
  $("rules").textContent = zoo.rules.length > 4 ? plural(zoo.rules.length, "rule") : zoo.rules.join(" · ") || "lifezoo";

  // The rarest thing that moves, unless it only blinks and something else does more.
  const rarest = sorted("rarest").filter((o) => o.population && o.population <= LIVELY_POPULATION);
  const best = rarest.find((o) => o.period > 2) ?? rarest.find((o) => o.period > 1) ?? rarest[0];
  if (!best) return;
  const button = $("pride");
  button.hidden = false;
  button.querySelector("strong").textContent = titleOf(best);
  button.querySelector(".faint").textContent = [`Period ${grouped(best.period)}`, rarityOf(tallyOf(best)), habitatOf(best)].filter(Boolean).join(" · ");
  button.onclick = () => inspect(best);
  pride = new Specimen(best, button.querySelector("canvas"));
}

function fillFilters() {
  for (const [kind, { many }] of Object.entries(KINDS)) {
    if (!zoo.objects.some((o) => o.kind === kind)) continue;
    const radio = Object.assign(element("input"), { type: "radio", name: "kind", value: kind });
    $("kinds").append(element("label", "chip", radio, many, element("small")));
  }
  if (zoo.rules.length > 1) fields.scope.append(...zoo.rules.map((rule) => new Option(`All of ${rule}`, `rule ${rule}`)));
  if (zoo.censuses.length > 1) {
    const options = zoo.censuses.map(({ name }, i) => new Option(name, `census ${i}`));
    fields.scope.append(...options.sort((a, b) => a.text.localeCompare(b.text)));
  }
  fields.scope.parentElement.hidden = fields.scope.length === 1;
}

function applyFilters() {
  const range = (field) => {
    const test = parseRange(field.value);
    field.ariaInvalid = String(!test);
    return test ?? (() => false);
  };
  const [scope, value] = fields.scope.value.split(" "), census = scope === "census" ? Number(value) : undefined;
  const matches = select({
    text: fields.text.value, period: range(fields.period), population: range(fields.population),
    rule: scope === "rule" && value, census, order: fields.order.value,
  });
  for (const small of $("kinds").querySelectorAll("small")) {
    const kind = small.parentElement.control.value;
    small.textContent = grouped(matches.reduce((n, o) => n + (o.kind === kind), 0));
  }
  const kind = form.querySelector("[name=kind]:checked").value;
  const objects = kind ? matches.filter((o) => o.kind === kind) : matches;
  $("status").textContent = form.querySelector("[aria-invalid=true]") ? "Try 3, 2..8 or 2,15" : plural(objects.length, "object");
  $("nothing").hidden = objects.length > 0;
  // Results start at the top, where the eye is.
  const top = document.querySelector(".masthead").offsetHeight;
  if (scrollY > top && getComputedStyle(form.parentElement).position === "sticky") scrollTo(0, top);
  shelves.show(fields.grouped.checked || !objects.length ? groupsOf(objects) : [{ objects }], census);
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => setTheme(prefersDark.matches);
$("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
$("pause").onclick = () => setPaused(!paused);
$("clear").onclick = () => {
  form.reset();
  applyFilters();
  fields.text.focus();
};
form.oninput = applyFilters;
form.onsubmit = (event) => event.preventDefault();
addEventListener("keydown", (event) => {
  if (event.key !== "/" || detail.dialog.open || event.target.matches("input:not([type=radio], [type=checkbox])")) return;
  event.preventDefault();
  fields.text.select();
  fields.text.focus();
});

fillMasthead();
fillFilters();
setTheme(prefersDark.matches);
setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
applyFilters();

let ticks = 0;
setInterval(() => {
  ticks++;
  if (document.hidden) return;
  if (detail.dialog.open) return detail.tick(ticks);
  if (paused) return;
  pride?.tick(ticks);
  shelves.tick(ticks);
}, TICK);
