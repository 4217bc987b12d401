import { arrowKeys, make } from "./common.js";

export const SIDE = 8;

/** An 8x8 grid of pixels that mouse, finger and keyboard can flip. */
export function createGrid(container, onChange) {
  const buttons = Array.from({ length: SIDE * SIDE }, (_, at) =>
    make("button", { ariaLabel: `Row ${Math.floor(at / SIDE) + 1}, column ${(at % SIDE) + 1}` }),
  );
  const isSet = (button) => button.getAttribute("aria-pressed") === "true";
  let painting = null;

  function paint(button, value) {
    if (buttons.includes(button) && isSet(button) !== value) {
      button.setAttribute("aria-pressed", value);
      onChange();
    }
  }

  container.append(...buttons);
  arrowKeys(buttons, SIDE);
  container.addEventListener("pointerdown", (event) => {
    if (event.button === 0) {
      painting = !isSet(event.target);
      paint(event.target, painting);
    }
  });
  // A touch keeps its first target, so the pixel is found by position.
  container.addEventListener("pointermove", (event) => {
    if (painting !== null) paint(document.elementFromPoint(event.clientX, event.clientY), painting);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (painting = null));
  // A click that no pointer made comes from the keyboard or a screen reader.
  container.addEventListener("click", (event) => event.detail === 0 && paint(event.target, !isSet(event.target)));

  return {
    buttons,
    pixels: () => buttons.map((button) => Number(isSet(button))).join(""),
    show: (pixels) => buttons.forEach((button, at) => button.setAttribute("aria-pressed", pixels[at] === "1")),
  };
}
