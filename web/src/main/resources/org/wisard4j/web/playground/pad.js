import { make } from "./common.js";

const CANVAS = 640;
const KEY_STEP = 1 / 16;
const KEY_MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_HELP = "Arrow keys move the pen, Space lowers and lifts it, Delete erases.";
const clamp = (value) => Math.min(1, Math.max(0, value));

function trace(context, strokes, place, pen) {
  Object.assign(context, { lineWidth: pen, lineCap: "round", lineJoin: "round" });
  for (const stroke of strokes) {
    const [x, y] = place(stroke[0]);
    context.beginPath();
    // A path of no length would leave a dot undrawn.
    context.moveTo(x - 0.01, y);
    stroke.forEach((point) => context.lineTo(...place(point)));
    context.stroke();
  }
}

/**
 * Strokes as the ink, 0 to 255, of each pixel. `pen` is a share of the shorter side. With `fill`, the drawing is
 * centred and scaled to that share of the image; with `byMass` too, it is centred on its ink, not on its outline.
 */
export function rasterise(strokes, { width, height, pen, fill, byMass }) {
  const context = make("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  const side = Math.min(width, height);
  const [xs, ys] = [0, 1].map((axis) => strokes.flat().map((point) => point[axis]));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const scale = (side * (fill - pen)) / Math.max(right - left, bottom - top, 0.1);

  function inkAround(centreX, centreY) {
    const place = fill
      ? ([x, y]) => [centreX + (x - (left + right) / 2) * scale, centreY + (y - (top + bottom) / 2) * scale]
      : ([x, y]) => [x * width, y * height];
    context.clearRect(0, 0, width, height);
    trace(context, strokes, place, pen * side);
    return [...context.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 3)];
  }

  const ink = inkAround(width / 2, height / 2);
  const mass = ink.reduce((sum, value) => sum + value, 0);
  if (!fill || !byMass || mass === 0) return ink;
  const mean = (position) => ink.reduce((sum, value, at) => sum + value * position(at), 0) / mass;
  return inkAround(width - mean((at) => at % width), height - mean((at) => Math.floor(at / width)));
}

/** Shows grey levels, 0 for black to 255. */
export function showGreys(canvas, greys, width, height) {
  Object.assign(canvas, { width, height });
  const pixels = Uint8ClampedArray.from(greys.flatMap((grey) => [grey, grey, grey, 255]));
  canvas.getContext("2d").putImageData(new ImageData(pixels, width, height), 0, 0);
}

/** A square to draw on by mouse, finger or keyboard. A stroke is a list of points, each from 0 to 1 on both axes. */
export function createPad(container, onChange) {
  const canvas = make("canvas", { className: "pad", width: CANVAS, height: CANVAS, tabIndex: 0, role: "application" });
  canvas.ariaLabel = `Drawing pad. ${KEY_HELP}`;
  container.append(canvas);
  const context = canvas.getContext("2d");
  let strokes = [];
  let current = null;
  let cursor = [0.5, 0.5];
  let byKeys = false;

  function repaint() {
    context.clearRect(0, 0, CANVAS, CANVAS);
    Object.assign(context, { strokeStyle: "#1a2033", fillStyle: "#586079", textAlign: "center" });
    trace(context, strokes, ([x, y]) => [x * CANVAS, y * CANVAS], CANVAS / 18);
    if (byKeys) {
      Object.assign(context, { strokeStyle: current ? "#ffb020" : "#3550d4", lineWidth: 6, font: "26px sans-serif" });
      context.beginPath();
      context.arc(cursor[0] * CANVAS, cursor[1] * CANVAS, CANVAS / 28, 0, 2 * Math.PI);
      context.stroke();
      context.fillText(`Arrows move · Space ${current ? "lifts" : "lowers"} the pen`, CANVAS / 2, CANVAS - 24);
    } else if (strokes.length === 0) {
      context.font = "34px sans-serif";
      context.fillText("Draw here", CANVAS / 2, CANVAS / 2);
    }
  }

  function moveTo(point) {
    cursor = point.map(clamp);
    current?.push(cursor);
    repaint();
    if (current) onChange();
  }

  function lower(point) {
    strokes.push((current = []));
    moveTo(point);
  }

  function lift() {
    current = null;
    repaint();
  }

  function show(drawing) {
    strokes = drawing;
    lift();
    onChange();
  }

  function pointOf(event) {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    byKeys = false;
    canvas.setPointerCapture(event.pointerId);
    lower(pointOf(event));
  });
  canvas.addEventListener("pointermove", (event) => canvas.hasPointerCapture(event.pointerId) && event.isPrimary && moveTo(pointOf(event)));
  canvas.addEventListener("lostpointercapture", (event) => event.isPrimary && lift());
  canvas.addEventListener("focus", () => {
    byKeys = canvas.matches(":focus-visible");
    repaint();
  });
  canvas.addEventListener("blur", () => {
    byKeys = false;
    lift();
  });
  canvas.addEventListener("keydown", (event) => {
    if (!(event.key in KEY_MOVES) && ![" ", "Delete", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    byKeys = true;
    if (event.key in KEY_MOVES) moveTo(cursor.map((at, axis) => at + KEY_STEP * KEY_MOVES[event.key][axis]));
    else if (event.key !== " ") show([]);
    else if (current) lift();
    else lower(cursor);
  });
  repaint();
  return { strokes: () => strokes, isEmpty: () => strokes.length === 0, show };
}
