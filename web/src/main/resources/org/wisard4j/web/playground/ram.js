import { arrowKeys, ask, byId, make, onPress } from "./common.js";
import { createState } from "./state.js";

const CELLS = 16;

export const binary = (address) => address.toString(2).padStart(4, "0");

const replaced = (digits, index, digit) => digits.slice(0, index) + digit + digits.slice(index + 1);

export function startRam() {
  const state = createState("ram", { bits: "0101", cells: "0100110100101011" }, show);

  const bitButtons = [8, 4, 2, 1].map((worth, index) => {
    const button = make("button", { ariaLabel: `Address bit worth ${worth}` });
    onPress(button, () => state.change(({ bits }) => ({ bits: replaced(bits, index, 1 - bits[index]) })));
    byId("ram-bits").append(make("div", {}, button, `× ${worth}`));
    return button;
  });
  const cellButtons = Array.from({ length: CELLS }, (_, address) => {
    const button = make("button", {}, binary(address), make("b"));
    onPress(button, () => state.change(() => ({ bits: binary(address) })));
    return button;
  });
  byId("ram-cells").append(...cellButtons);
  arrowKeys(cellButtons, 4);

  async function show({ bits, cells }) {
    const ram = await ask("api/ram", { bits, cells });
    bitButtons.forEach((button, index) => {
      button.textContent = bits[index];
      button.setAttribute("aria-pressed", bits[index] === "1");
    });
    cellButtons.forEach((button, address) => {
      button.lastChild.textContent = cells[address];
      button.classList.toggle("set", cells[address] === "1");
      button.setAttribute("aria-current", address === ram.address);
    });
    byId("ram-output").textContent = ram.output;
    byId("ram-echo").textContent = `Output ${ram.output}`;
    byId("ram-story").textContent = `Address ${bits} is cell ${ram.address}.`;
  }

  for (const value of [0, 1]) {
    const write = ({ bits, cells }) => ({ cells: replaced(cells, parseInt(bits, 2), value) });
    onPress(byId(`ram-write-${value}`), () => state.change(write));
  }
  onPress(byId("ram-clear"), () => state.change(() => ({ cells: "0".repeat(CELLS) })));
  state.refresh();
}
