import { ask, byId, call, count, enable, make, onPress } from "./common.js";
import { createPad, rasterise, showGreys } from "./pad.js";
import { createEntry, showAnswer } from "./scoreboard.js";
import { createState } from "./state.js";

const SIDE = 16;
const SAMPLES_EACH = 6;
const SHAPES = {
  circle: [Array.from({ length: 25 }, (_, at) => [Math.cos, Math.sin].map((f) => 0.5 + 0.3 * f((at * Math.PI) / 12)))],
  cross: [[[0.2, 0.2], [0.8, 0.8]], [[0.8, 0.2], [0.2, 0.8]]],
  triangle: [[[0.5, 0.2], [0.8, 0.8], [0.2, 0.8], [0.5, 0.2]]],
};

/** The same shape as another hand would draw it: a little turned and stretched. */
function variation(strokes, index) {
  const [turn, stretch] = [0.16 * Math.sin(2.4 * index), 1 + 0.2 * Math.sin(4.1 * index)];
  return strokes.map((stroke) => stroke.map(([x, y]) => [0.5 + (x - 0.5) * stretch + turn * (y - 0.5), y - turn * (x - 0.5)]));
}

const bitsOf = (strokes) =>
  rasterise(strokes, { width: SIDE, height: SIDE, pen: 0.16, fill: 0.95 }).map((ink) => Number(ink > 127));

/**
 * `steps` is all that the model was told, in order. `lessons` are those of them that can still be undone. `level` is
 * null while bleaching is automatic.
 */
const FRESH = { names: Object.keys(SHAPES), steps: [], lessons: [], level: null };

const withClass = (names, name) => (name && !names.includes(name) ? [...names, name] : names);

function withLesson({ names, steps, lessons }, name, strokes) {
  const pixels = bitsOf(strokes).join("");
  const rounded = strokes.map((stroke) => stroke.map((point) => point.map((at) => +at.toFixed(3))));
  return {
    names: withClass(names, name),
    steps: [...steps, { train: name, pixels }],
    lessons: [...lessons, { name, pixels, strokes: rounded }],
  };
}

function withSamples(state) {
  for (const [name, strokes] of Object.entries(SHAPES)) {
    for (let index = 0; index < SAMPLES_EACH; index++) state = withLesson(state, name, variation(strokes, state.steps.length));
  }
  return state;
}

function story(lessons, result, top) {
  if (lessons.length === 0) return "Teach a class, or add the samples.";
  if (!result.scores) return "Draw something.";
  if (top === 0) return "No RAM counts at this level.";
  const tied = result.scores.filter((score) => score === top).length > 1;
  return tied ? "A tie, settled by lot." : `${top} of its ${result.rams} RAMs know this drawing.`;
}

export function startRecogniser() {
  const [slider, automatic] = [byId("r-level"), byId("r-auto")];
  const state = createState("recogniser", FRESH, show, () => ({ level: automatic.checked ? null : slider.valueAsNumber }));
  const pad = createPad(byId("r-pad"), state.refresh);
  let entries = [];

  async function show({ names, steps, lessons, level }) {
    const bits = bitsOf(pad.strokes());
    showGreys(byId("r-seen"), bits.map((bit) => 255 - 229 * bit), SIDE, SIDE);
    const result = await ask("api/recogniser", {
      steps,
      level,
      classes: names.map((name) => ({ name })),
      pixels: pad.isEmpty() ? null : bits.join(""),
    });
    if (entries.map(({ name }) => name).join("\n") !== names.join("\n")) {
      entries = names.map(entryFor);
      byId("r-classes").replaceChildren(...entries.map(({ element }) => element));
      byId("r-teach").replaceChildren(...entries.map(({ shortcut }) => shortcut));
    }
    const top = Math.max(0, ...(result.scores ?? []));
    entries.forEach((entry, index) => entry.update(result, index, top > 0 && index === result.winner));
    showAnswer("r", top > 0 ? names[result.winner] : undefined);
    byId("r-story").textContent = story(lessons, result, top);
    for (const id of ["r-undo", "r-download"]) enable(byId(id), lessons.length > 0);
    slider.max = Math.max(1, ...result.classes.map(({ rows }) => rows));
    if (automatic.checked) slider.value = result.level ?? 0;
    byId("r-level-shown").textContent = slider.value;
  }

  /** A class's line in the list, and a shortcut to its Teach for screens on which the list is far from the pad. */
  function entryFor(name) {
    const picture = make("canvas", { role: "img", ariaLabel: `Mental image of ${name}` });
    const examples = make("span");
    const teachers = ["Teach", name].map((text) => make("button", { className: "primary", ariaLabel: `Teach as ${name}` }, text));
    const remove = make("button", { className: "link", ariaLabel: `Remove ${name}`, hidden: true }, "Remove");
    const entry = createEntry(make("span", { className: "hint" }, examples, remove));
    entry.element.prepend(picture);
    entry.element.append(teachers[0]);
    teachers.forEach((button) => onPress(button, () => teach(name)));
    onPress(remove, (event) => {
      // The second click of a double click lands on the class that has moved up.
      if (event.detail < 2) state.change(({ names }) => ({ names: names.filter((other) => other !== name) }));
    });
    function update(result, index, wins) {
      const { rows, ink = Array(SIDE * SIDE).fill(0) } = result.classes[index];
      const score = result.scores?.[index];
      entry.show(name, score ?? "", (score ?? 0) / result.rams, wins);
      examples.textContent = count(rows, "example");
      showGreys(picture, ink.map((times) => 255 - (229 * times) / Math.max(1, rows)), SIDE, SIDE);
      remove.hidden = rows > 0;
      teachers.forEach((button) => enable(button, !pad.isEmpty()));
    }
    return { name, element: entry.element, shortcut: teachers[1], update };
  }

  /** The pad is free for the next drawing at once, and gets this one back if the lesson fails. */
  async function teach(name) {
    if (pad.isEmpty()) return;
    const strokes = pad.strokes();
    const taught = state.change((now) => withLesson(now, name, strokes));
    pad.show([]);
    if (!(await taught) && pad.isEmpty()) pad.show(strokes);
  }

  async function undo() {
    let last;
    const undone = await state.change(({ steps, lessons }) => {
      last = lessons.at(-1);
      return last && { steps: [...steps, { untrain: last.name, pixels: last.pixels }], lessons: lessons.slice(0, -1) };
    });
    if (undone && last) pad.show(last.strokes);
  }

  byId("r-add").addEventListener("submit", async (event) => {
    event.preventDefault();
    const field = byId("r-name");
    const name = field.value.trim();
    field.value = "";
    if (!(await state.change(({ names }) => ({ names: withClass(names, name) })))) field.value ||= name;
  });
  onPress(byId("r-erase"), () => pad.show([]));
  onPress(byId("r-undo"), undo);
  onPress(byId("r-samples"), async () => {
    if (await state.change(withSamples)) pad.show(variation(SHAPES.triangle, state.get().steps.length));
  });
  onPress(byId("r-reset"), async () => {
    if (state.get().lessons.length > 0 && !confirm("Forget every class and lesson?")) return;
    if (await state.change(() => FRESH)) {
      automatic.checked = true;
      pad.show([]);
    }
  });
  onPress(byId("r-download"), async () => {
    const { steps, level } = state.get();
    const href = URL.createObjectURL(await (await call("api/download", { steps, level })).blob());
    make("a", { href, download: "drawings.wisard" }).click();
  });
  slider.addEventListener("input", () => {
    automatic.checked = false;
    state.refresh();
  });
  automatic.addEventListener("change", state.refresh);
  automatic.checked = state.get().level === null;
  slider.max = state.get().level || 1;
  slider.value = state.get().level ?? 0;
  state.refresh();
}
