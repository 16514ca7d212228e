// The view of one object.
"use strict";

const pairs = (list) => list.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)));

class Detail {
  constructor(dialog, onClose) {
    Object.assign(this, { dialog, neighbours: [] });
    $("close").onclick = () => dialog.close();
    $("previous").onclick = () => this.turn(-1);
    $("next").onclick = () => this.turn(1);
    $("play").onclick = () => this.play(!this.playing);
    $("step").onclick = () => {
      this.play(false);
      this.specimen.advance();
      this.specimen.draw();
      this.count();
    };
    $("copy").onclick = () => this.copy();
    dialog.onclick = (event) => event.target === dialog && dialog.close();
    dialog.onkeydown = (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (direction && !event.altKey && !event.metaKey) this.turn(direction);
    };
    dialog.onclose = () => onClose(this.object);
    addEventListener("resize", () => dialog.open && this.specimen.draw());
  }

  open(object, neighbours, playing) {
    this.neighbours = neighbours;
    this.play(playing);
    this.dialog.showModal();
    this.show(object);
  }

  turn(direction) {
    const object = this.neighbours[this.neighbours.indexOf(this.object) + direction];
    if (object) this.show(object);
  }

  show(object) {
    const { facts = [], note, firstSoup, replay, address, rle } = zoo.details(object);
    const kind = KINDS[object.kind].one;
    const found = new Date(object.firstSeen * 1000).toLocaleDateString("en-GB", { dateStyle: "medium" });
    const texts = {
      "detail-kind": `${kind[0].toUpperCase()}${kind.slice(1)} in ${zoo.rules.length > 1 ? "" : object.universe.rule + " "}${habitatOf(object)}`,
      "detail-name": titleOf(object), "detail-code": object.code, "detail-note": note,
      "first-soup": firstSoup, replay, rle, copied: "",
    };
    for (const [id, text] of Object.entries(texts)) $(id).textContent = text ?? "";
    const present = { origin: firstSoup, replay, address, copy: rle, source: rle, counts: object.counts.length };
    for (const [id, value] of Object.entries(present)) $(id).hidden = !value;
    $("address").href = address ?? "";
    $("detail-tags").replaceChildren(...object.tags.map((tag) => element("span", "tag", tag)));
    $("facts").replaceChildren(...pairs(object.firstSeen > 0 ? [...facts, ["First seen", found]] : facts));
    $("counts").tBodies[0].replaceChildren(...object.counts.filter((_, i) => i % 2 === 0).map((census) => {
      const tally = tallyOf(object, census);
      return element("tr", "", ...[zoo.censuses[census].name, grouped(tally.count), rarityOf(tally)].map((text) => element("td", "", text)));
    }));

    this.object = object;
    this.specimen = new Specimen(object, this.dialog.querySelector("canvas"));
    this.dialog.querySelector(".transport").hidden = !this.specimen.moves;
    this.dialog.scrollTop = 0;
    this.specimen.draw();
    this.count();
  }

  play(playing) {
    this.playing = playing;
    $("play").textContent = playing ? "Pause" : "Play";
  }

  count() {
    $("generation").textContent = `Generation ${grouped(this.specimen.generation)}`;
  }

  tick(ticks) {
    if (!this.playing) return;
    this.specimen.tick(ticks);
    this.count();
  }

  async copy() {
    try {
      await navigator.clipboard.writeText($("rle").textContent);
      $("copied").textContent = "Copied. Paste it into Golly.";
    } catch {
      $("source").open = true;
      getSelection().selectAllChildren($("rle"));
      $("copied").textContent = "The browser would not copy. The RLE is selected below.";
    }
  }
}
