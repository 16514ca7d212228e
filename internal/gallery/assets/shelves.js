// Lays out every card by arithmetic, and keeps only those near the window in the page.
"use strict";

const GAP = 12, HEADING = 72, CAPTION = 68, OVERSCAN = 300;
const FOLDED_ROWS = 4; // of a group, until more are asked for
const UNFOLD = 50000; // cards at a time: browsers cap the height of a page
const LIVELY_POPULATION = 2000; // a larger object runs only in the detail view

class Shelves {
  constructor(root, open) {
    Object.assign(this, { root, open, groups: [], items: [], shown: new Map(), unfolded: new Map() });
    addEventListener("scroll", () => this.render(), { passive: true });
    addEventListener("resize", () => (root.clientWidth === this.width ? this.render() : this.arrange()));
    root.addEventListener("keydown", (event) => this.steer(event));
  }

  show(groups, census) {
    Object.assign(this, { groups, census, unfolded: new Map() });
    this.arrange();
  }

  // Small groups share a shelf. An item's "shelf" never decreases, so it can be bisected.
  arrange() {
    this.width = this.root.clientWidth;
    const columns = Math.max(2, Math.floor((this.width + GAP) / (140 + GAP)));
    this.pitch = (this.width + GAP) / columns;
    const height = Math.round(Math.min(140, (this.pitch - GAP) * 0.8)) + CAPTION;
    const items = (this.items = []);
    let shelf = 0, bottom = 0, column = columns;
    for (const group of this.groups) {
      const all = group.objects.length;
      const room = this.unfolded.get(group) ?? (this.groups.length > 1 ? columns * FOLDED_ROWS : UNFOLD);
      const slots = Math.min(all, room), span = Math.min(columns, slots);
      if (column + span > columns) [shelf, column] = [bottom, 0];
      items.push({ group, heading: true, shelf, top: shelf, height: HEADING, column, span });
      for (let i = 0; i < slots; i++) {
        const top = shelf + HEADING + Math.floor(i / columns) * (height + GAP);
        const object = slots < all && i === slots - 1 ? undefined : group.objects[i];
        items.push({ group, object, index: i, shelf: i < columns ? shelf : top, top, height, column: column + (i % columns), span: 1 });
        bottom = top + height;
      }
      column += span;
    }
    this.root.style.height = `${bottom}px`;
    this.root.replaceChildren();
    this.shown.clear();
    this.render();
  }

  firstFrom(y) {
    let low = 0, high = this.items.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.items[middle].shelf < y) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  render() {
    const y = -this.root.getBoundingClientRect().top;
    const from = this.firstFrom(y - OVERSCAN - 300), to = this.firstFrom(y + innerHeight + OVERSCAN);
    for (const [i, { node }] of this.shown) {
      if ((i < from || i >= to) && node !== document.activeElement) {
        node.remove();
        this.shown.delete(i);
      }
    }
    const fresh = [];
    for (let i = from; i < to; i++) if (!this.shown.has(i)) fresh.push(this.place(i));
    for (const { specimen } of fresh) specimen?.draw(); // after all are placed, so the page is laid out once
  }

  // Nodes stay in the items' order, which is the order of the Tab key and of a screen reader.
  place(i) {
    const item = this.items[i];
    const shown = item.heading ? this.heading(item) : item.object ? this.card(item.object) : this.more(item);
    Object.assign(shown.node.style, {
      top: `${item.top}px`, height: `${item.height}px`,
      left: `${Math.round(item.column * this.pitch)}px`, width: `${Math.round(item.span * this.pitch - GAP)}px`,
    });
    shown.node.item = i;
    this.root.insertBefore(shown.node, [...this.root.children].find((node) => node.item > i) ?? null);
    this.shown.set(i, shown);
    return shown;
  }

  heading({ group: { kind, period, rule, objects } }) {
    const periodic = kind === "oscillator" || kind === "spaceship";
    const title = periodic ? `Period ${grouped(period)}` : kind ? KINDS[kind].many : "All objects";
    const about = [plural(objects.length, periodic ? KINDS[kind].one : "object"), zoo.rules.length > 1 && rule];
    return { node: element("h2", "", element("span", "", title), element("small", "", about.filter(Boolean).join(" · "))) };
  }

  card(object) {
    const canvas = element("canvas"), tally = tallyOf(object, this.census), habitat = habitatOf(object);
    const node = element("button", "card", canvas,
      element("strong", !object.name ? "unnamed" : object.name.length > 13 ? "long" : "", titleOf(object)),
      element("span", "code", object.code.slice(0, 100)),
      element("span", tally.count && tally.soups / tally.count >= 1e4 ? "rarity rare" : "rarity", rarityOf(tally)));
    if (habitat) node.append(element("span", "badge", habitat));
    node.title = titleOf(object);
    canvas.ariaHidden = "true";
    node.onclick = () => this.open(object);
    return { node, specimen: new Specimen(object, canvas) };
  }

  more({ group, index }) {
    const node = element("button", "more", `Show ${grouped(Math.min(UNFOLD, group.objects.length - index))} more`);
    node.onclick = () => {
      this.unfolded.set(group, index + UNFOLD + 1);
      this.arrange();
      this.focus(node.item);
    };
    return { node };
  }

  focus(i) {
    const { node, specimen } = this.shown.get(i) ?? this.place(i);
    specimen?.draw();
    node.focus();
  }

  focusOn(object) {
    const i = this.items.findIndex((item) => item.object === object);
    if (i >= 0) this.focus(i);
  }

  steer(event) {
    const { items } = this, from = event.target.item;
    const direction = { ArrowLeft: -1, ArrowUp: -1, End: -1, ArrowRight: 1, ArrowDown: 1, Home: 1 }[event.key];
    if (!direction || from === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
    const distance = (i) => Math.abs(items[i].column - items[from].column);
    let best;
    for (let i = { Home: 0, End: items.length - 1 }[event.key] ?? from + direction; items[i]; i += direction) {
      if (items[i].heading || (vertical && items[i].top === items[from].top)) continue;
      if (best !== undefined && (!vertical || items[i].top !== items[best].top)) break;
      if (best === undefined || distance(i) < distance(best)) best = i;
    }
    if (best !== undefined) this.focus(best);
  }

  specimens() {
    return [...this.shown.values()].map(({ specimen }) => specimen).filter(Boolean);
  }

  tick(ticks) {
    for (const specimen of this.specimens()) if (specimen.start.size <= LIVELY_POPULATION) specimen.tick(ticks);
  }
}
