import { arrowKeys, ask, byId, make, onPress } from "./common.js";

export const binary = (address) => address.toString(2).padStart(4, "0");

export function startRam() {
  let bits = [0, 1, 0, 1];
  let cells = [0, 1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1, 1];
  let queue = Promise.resolve();

  const bitButtons = bits.map((_, index) => {
    const worth = 8 >> index;
    const button = make("button", { ariaLabel: `Address bit worth ${worth}` });
    onPress(button, () => use(() => (bits[index] ^= 1)));
    byId("ram-bits").append(make("div", {}, button, `× ${worth}`));
    return button;
  });
  const cellButtons = cells.map((_, address) => {
    const button = make("button", {}, binary(address), make("b"));
    onPress(button, () => use(() => (bits = [...binary(address)].map(Number))));
    return button;
  });
  byId("ram-cells").append(...cellButtons);
  arrowKeys(cellButtons, 4);

  /** Each click waits for the one before it, whose write it must see. */
  function use(change, write) {
    const step = async () => {
      change?.();
      show(await ask("api/ram", { bits: bits.join(""), cells: cells.join(""), write }));
    };
    queue = queue.then(step, step);
  }

  function show(ram) {
    cells = ram.cells;
    bitButtons.forEach((button, index) => {
      button.textContent = bits[index];
      button.setAttribute("aria-pressed", bits[index] === 1);
    });
    cellButtons.forEach((button, address) => {
      button.lastChild.textContent = cells[address];
      button.classList.toggle("set", cells[address] === 1);
      button.setAttribute("aria-current", address === ram.address);
    });
    byId("ram-output").textContent = ram.output;
    byId("ram-echo").textContent = `Output ${ram.output}`;
    byId("ram-story").textContent = `Address ${bits.join("")} is cell ${ram.address}.`;
  }

  onPress(byId("ram-write-1"), () => use(null, 1));
  onPress(byId("ram-write-0"), () => use(null, 0));
  onPress(byId("ram-clear"), () => use(() => cells.fill(0)));
  use();
}
