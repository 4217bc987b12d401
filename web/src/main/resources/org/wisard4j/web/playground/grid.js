import { arrowKeys, make } from "./common.js";

export const SIDE = 8;

/** An 8x8 grid of pixels that mouse, finger and keyboard can flip. */
export function createGrid(container, onChange) {
  const buttons = Array.from({ length: SIDE * SIDE }, (_, at) =>
    make("button", { ariaLabel: `Row ${Math.floor(at / SIDE) + 1}, column ${(at % SIDE) + 1}` }),
  );
  const isSet = (button) => button.getAttribute("aria-pressed") === "true";
  /** While a pointer is down: the value that it paints, and where it was last. */
  let stroke = null;

  function paint(button, value) {
    if (buttons.includes(button) && isSet(button) !== value) {
      button.setAttribute("aria-pressed", value);
      onChange();
    }
  }

  /** The row and column under a pointer, which may lie outside the grid. */
  function placeOf({ clientX, clientY }) {
    const box = container.getBoundingClientRect();
    return [(clientY - box.top) / box.height, (clientX - box.left) / box.width].map((share) => Math.floor(share * SIDE));
  }

  const buttonAt = ([row, column]) => (column >= 0 && column < SIDE ? buttons[row * SIDE + column] : undefined);

  /** A fast pointer jumps over pixels between two events, so the whole line is painted. */
  function paintTo(place) {
    const { from, value } = stroke;
    const steps = Math.max(1, ...place.map((to, axis) => Math.abs(to - from[axis])));
    for (let step = 1; step <= steps; step++) {
      paint(buttonAt(place.map((to, axis) => Math.round(from[axis] + ((to - from[axis]) * step) / steps))), value);
    }
    stroke.from = place;
  }

  container.append(...buttons);
  arrowKeys(buttons, SIDE);
  container.addEventListener("pointerdown", (event) => {
    const from = placeOf(event);
    if (event.button === 0 && event.isPrimary && buttonAt(from)) {
      stroke = { from, value: !isSet(buttonAt(from)) };
      paintTo(from);
    }
  });
  addEventListener("pointermove", (event) => stroke && event.isPrimary && paintTo(placeOf(event)));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => event.isPrimary && (stroke = null));
  // A click that no pointer made comes from the keyboard or a screen reader.
  container.addEventListener("click", (event) => event.detail === 0 && paint(event.target, !isSet(event.target)));

  return {
    buttons,
    pixels: () => buttons.map((button) => Number(isSet(button))).join(""),
    show: (pixels) => buttons.forEach((button, at) => button.setAttribute("aria-pressed", pixels[at] === "1")),
  };
}
