import { arrowKeys, ask, byId, count, make, onPress } from "./common.js";
import { SIDE, createGrid } from "./grid.js";
import { binary } from "./ram.js";
import { createState } from "./state.js";

const RAMS = 16;
const LETTER_A = "00011000 00100100 01000010 01000010 01111110 01000010 01000010 01000010".replaceAll(" ", "");
const FRESH = { seed: 1, learned: [], pixels: LETTER_A, wiring: "random", live: true };
const bar = (column) => "1".padStart(column + 1, "0").padEnd(SIDE, "0").repeat(SIDE);

function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

export function startDiscriminator() {
  const live = byId("d-live");
  const choices = [...document.querySelectorAll("#wirings input")];
  const grid = createGrid(byId("grid"), () => update());
  const state = createState("discriminator", FRESH, show, () => ({
    pixels: grid.pixels(),
    wiring: choices.find((choice) => choice.checked).value,
    live: live.checked,
  }));
  let tested = false;
  let picked = 0;
  let rams = [];

  const lines = Array.from({ length: RAMS }, (_, index) => {
    const cells = make("span", { className: "cells" }, ...Array.from({ length: 16 }, () => make("i")));
    const line = make("button", { className: "ram" }, make("span", {}, index + 1), make("span"), cells, make("b"));
    for (const type of ["click", "focus", "mouseenter"]) {
      line.addEventListener(type, () => {
        picked = index;
        showWires();
      });
    }
    return line;
  });
  byId("rams").append(...lines);
  arrowKeys(lines, 1);

  async function show({ seed, learned, pixels, wiring }) {
    const shown = tested || live.checked;
    const byWiring = await ask("api/discriminator", { seed, learned, pixels });
    const chosen = byWiring[wiring];
    rams = chosen.rams;
    rams.forEach((ram, index) => showRam(ram, index, shown));
    byId("d-score").textContent = shown ? chosen.score : "?";
    byId("d-echo").textContent = `Score ${byId("d-score").textContent} of ${RAMS}`;
    byId("d-learned").textContent = learned.length ? `${count(learned.length, "pattern")} learned.` : "Nothing learned yet. Press Train.";
    for (const choice of choices) {
      const { score } = byWiring[choice.value];
      choice.parentNode.querySelector("b").textContent = shown ? score : "?";
      choice.parentNode.querySelector(".bar > span").style.width = `${shown ? (100 * score) / RAMS : 0}%`;
    }
    showWires();
  }

  function update(test = false) {
    tested = test;
    state.refresh();
  }

  function change(edit) {
    tested = false;
    return state.change(edit);
  }

  function draw(pixels) {
    grid.show(pixels);
    update();
  }

  function choose(wiring) {
    choices.forEach((choice) => (choice.checked = choice.value === wiring));
    update();
  }

  function showRam(ram, index, shown) {
    const [, address, cells, output] = lines[index].children;
    address.textContent = binary(ram.address);
    [...cells.children].forEach((cell, at) => {
      cell.classList.toggle("set", ram.written.includes(at));
      cell.classList.toggle("read", at === ram.address);
    });
    output.textContent = shown ? Number(ram.fires) : "?";
    output.classList.toggle("fires", shown && ram.fires);
    lines[index].ariaLabel = `RAM ${index + 1}: address ${address.textContent}, output ${output.textContent}`;
    ram.tuple.forEach((pixel) => (grid.buttons[pixel].textContent = index + 1));
  }

  function showWires() {
    const origin = byId("wires").getBoundingClientRect();
    const beside = lines[0].getBoundingClientRect().left > byId("grid").getBoundingClientRect().right;
    const shapes = rams.flatMap((ram, index) => {
      const wired = index === picked;
      const line = lines[index].getBoundingClientRect();
      const [toX, toY] = [line.left - origin.left, line.top + line.height / 2 - origin.top];
      return ram.tuple.flatMap((pixel) => {
        const box = grid.buttons[pixel].getBoundingClientRect();
        const [x, y] = [box.left + box.width / 2 - origin.left, box.top + box.height / 2 - origin.top];
        // With the RAMs below the grid, wires run down the card's margin.
        const course = beside
          ? `C ${(x + toX) / 2} ${y} ${toX - 60} ${toY} ${toX} ${toY}`
          : `H ${toX / 2} V ${toY} H ${toX}`;
        const wire = svg("path", { d: `M ${x} ${y} ${course}`, class: wired ? "wired" : "" });
        return wired ? [wire, svg("circle", { cx: x, cy: y, r: 5 })] : [wire];
      });
    });
    byId("wires").replaceChildren(...shapes);
    lines.forEach((line, index) => line.setAttribute("aria-pressed", index === picked));
    grid.buttons.forEach((button, pixel) => button.classList.toggle("wired", !!rams[picked]?.tuple.includes(pixel)));
  }

  onPress(byId("d-train"), () => {
    const pattern = { pixels: grid.pixels() };
    change(({ learned }) => ({ learned: [...learned, pattern] }));
  });
  onPress(byId("d-test"), () => update(true));
  onPress(byId("d-erase"), () => draw(""));
  onPress(byId("d-clear"), () => change(() => ({ learned: [] })));
  onPress(byId("d-rewire"), async () => (await change(({ seed }) => ({ seed: seed + 1 }))) && choose("random"));
  onPress(byId("d-bar"), async () => (await change(() => ({ learned: [{ pixels: bar(3) }] }))) && draw(bar(4)));
  live.addEventListener("change", () => update());
  byId("wirings").addEventListener("change", state.refresh);
  new ResizeObserver(showWires).observe(byId("bench"));
  grid.show(state.get().pixels);
  live.checked = state.get().live;
  choose(state.get().wiring);
}
