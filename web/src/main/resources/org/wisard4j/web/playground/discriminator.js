import { arrowKeys, ask, byId, coalesced, count, make, onPress } from "./common.js";
import { SIDE, createGrid } from "./grid.js";
import { binary } from "./ram.js";

const RAMS = 16;
const LETTER_A = "00011000 00100100 01000010 01000010 01111110 01000010 01000010 01000010".replaceAll(" ", "");
const bar = (column) => "1".padStart(column + 1, "0").padEnd(SIDE, "0").repeat(SIDE);

function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

export function startDiscriminator() {
  const state = { seed: 1, learned: [] };
  const live = byId("d-live");
  const choices = [...document.querySelectorAll("#wirings input")];
  const grid = createGrid(byId("grid"), () => update());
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

  const refresh = coalesced(async () => {
    const shown = tested || live.checked;
    const learned = state.learned.length;
    const byWiring = await ask("api/discriminator", { ...state, pixels: grid.pixels() });
    const chosen = byWiring[choices.find((choice) => choice.checked).value];
    rams = chosen.rams;
    rams.forEach((ram, index) => showRam(ram, index, shown));
    byId("d-score").textContent = shown ? chosen.score : "?";
    byId("d-echo").textContent = `Score ${byId("d-score").textContent} of ${RAMS}`;
    byId("d-learned").textContent = learned ? `${count(learned, "pattern")} learned.` : "Nothing learned yet. Press Train.";
    for (const choice of choices) {
      const { score } = byWiring[choice.value];
      choice.parentNode.querySelector("b").textContent = shown ? score : "?";
      choice.parentNode.querySelector(".bar > span").style.width = `${shown ? (100 * score) / RAMS : 0}%`;
    }
    showWires();
  });

  function update(test = false) {
    tested = test;
    refresh();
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

  const actions = {
    "d-train": () => state.learned.push({ pixels: grid.pixels() }),
    "d-test": () => {},
    "d-erase": () => grid.show(""),
    "d-clear": () => (state.learned = []),
    "d-rewire": () => {
      state.seed++;
      choices[0].checked = true;
    },
    "d-bar": () => {
      state.learned = [{ pixels: bar(3) }];
      grid.show(bar(4));
    },
  };
  for (const [id, action] of Object.entries(actions)) {
    onPress(byId(id), () => {
      action();
      update(id === "d-test");
    });
  }
  live.addEventListener("change", () => update());
  byId("wirings").addEventListener("change", refresh);
  new ResizeObserver(showWires).observe(byId("bench"));
  grid.show(LETTER_A);
  refresh();
}
