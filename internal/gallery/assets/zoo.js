// The catalogue that gallery.go embeds, and the questions asked of it.
"use strict";

const KINDS = {
  spaceship: { one: "spaceship", many: "Spaceships" },
  oscillator: { one: "oscillator", many: "Oscillators" },
  still: { one: "still life", many: "Still lifes" },
  growth: { one: "growing pattern", many: "Growth" },
  unsettled: { one: "unsettled soup", many: "Unsettled" },
};

const $ = (id) => document.getElementById(id);
const grouped = new Intl.NumberFormat("en-GB").format;
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 }).format;
const plural = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;

// Strings become text nodes, so nothing from the catalogue is ever read as HTML.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const zoo = (() => {
  const blocks = (name) => [...document.querySelectorAll(`script.${name}`)];
  const { universes, censuses } = JSON.parse(blocks("index")[0].textContent);
  const readCard = ([code, name, kind, period, population, universe, firstSeen, counts, tags, aliases], chunk, place) => ({
    code, name, kind, period, population, firstSeen, counts, chunk, place,
    universe: universes[universe], tags: tags ?? [], aliases: aliases ?? [],
  });
  const objects = blocks("cards").flatMap((block, chunk) =>
    JSON.parse(block.textContent).map((card, place) => readCard(card, chunk, place)));
  const unread = blocks("details"), read = [];
  return {
    objects, censuses,
    rules: [...new Set(universes.map((u) => u.rule))].sort(),
    details: (o) => (read[o.chunk] ??= JSON.parse(unread[o.chunk].textContent))[o.place],
  };
})();

function titleOf(o) {
  return o.name || (o.population ? `${grouped(o.population)}-cell ${KINDS[o.kind].one}` : KINDS[o.kind].one);
}

// Where an object lives, leaving out what the whole zoo shares.
function habitatOf({ universe: u }) {
  const grid = u.width ? `${u.width}×${u.height}\u00a0${u.wrap ? "torus" : "walls"}` : "";
  return [zoo.rules.length > 1 ? u.rule : "", grid].filter(Boolean).join(", ");
}

// The finds of o and the soups that they came from: in one census, or in all that found it.
function tallyOf(o, census) {
  let count = 0, soups = 0;
  for (let i = 0; i < o.counts.length; i += 2) {
    if (census === undefined || census === o.counts[i]) {
      count += o.counts[i + 1];
      soups += zoo.censuses[o.counts[i]].soups;
    }
  }
  return { count, soups };
}

function rarityOf({ count, soups }) {
  if (!count) return "not seen in a soup";
  if (!soups) return `found ${plural(count, "time")}`;
  if (count >= soups) return `${compact(count / soups)} per soup`;
  const ratio = soups / count;
  return `1 in ${ratio < 10 || ratio >= 1e5 ? compact(ratio) : grouped(Math.round(ratio))} soups`;
}

// Reads "3", "2..8", "3..", "..8" or a comma list, as the command line does. null if it is none of these.
function parseRange(text) {
  const spans = text.replace(/\s/g, "").split(",").filter(Boolean).map((part) => /^(\d*)(\.\.?|-)?(\d*)$/.exec(part));
  if (spans.includes(null)) return null;
  const bounds = spans.map(([, low, dots, high]) => [Number(low), dots ? Number(high || Infinity) : Number(low)]);
  return (n) => bounds.length === 0 || bounds.some(([low, high]) => low <= n && n <= high);
}

const searchKey = (text) => text.toLowerCase().replace(/[ _'’-]/g, "");

const ORDERS = {
  commonest: (a, b) => b.frequency - a.frequency,
  rarest: (a, b) => (a.frequency || 1e300) - (b.frequency || 1e300) || b.population - a.population,
  newest: (a, b) => b.firstSeen - a.firstSeen,
  oldest: (a, b) => a.firstSeen - b.firstSeen,
  largest: (a, b) => b.population - a.population,
  smallest: (a, b) => a.population - b.population,
};

// Sorting is the slow part of a query, so typing in a filter reuses the last order.
let lastSorted = {};
function sorted(order, census) {
  if (lastSorted.order !== order || lastSorted.census !== census) {
    for (const o of zoo.objects) {
      const { count, soups } = tallyOf(o, census);
      o.frequency = count / (soups || 1);
    }
    const objects = zoo.objects.filter((o) => census === undefined || o.frequency > 0).sort(ORDERS[order]);
    lastSorted = { order, census, objects };
  }
  return lastSorted.objects;
}

function select({ text, period, population, rule, census, order }) {
  const key = searchKey(text);
  return sorted(order, census).filter((o) =>
    period(o.period) && population(o.population) && (!rule || o.universe.rule === rule) &&
    (!key || (o.key ??= searchKey([o.name, o.code, ...o.aliases, ...o.tags].join("\n"))).includes(key)));
}

// Parts objects by rule, kind and period, keeping their order within each group.
function groupsOf(objects) {
  const groups = new Map(), kinds = Object.keys(KINDS);
  for (const o of objects) {
    const { kind, period, universe: { rule } } = o;
    const key = (o.group ??= `${rule} ${kind} ${kind === "growth" ? 0 : period}`);
    if (!groups.has(key)) groups.set(key, { key, rule, kind, period, objects: [] });
    groups.get(key).objects.push(o);
  }
  const rank = (g) => (g.rule === "B3/S23" ? -1 : zoo.rules.indexOf(g.rule));
  return [...groups.values()].sort((a, b) =>
    rank(a) - rank(b) || kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || b.period - a.period);
}
