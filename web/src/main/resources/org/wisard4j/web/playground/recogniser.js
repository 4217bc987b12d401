import { ask, byId, call, coalesced, count, enable, make, onPress } from "./common.js";
import { createPad, rasterise, showGreys } from "./pad.js";
import { createEntry, showAnswer } from "./scoreboard.js";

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

/** `steps` is all that the model was told, in order. `lessons` are those of them that can still be undone. */
const fresh = () => ({ names: Object.keys(SHAPES), steps: [], lessons: [] });

export function startRecogniser() {
  let state = JSON.parse(sessionStorage.getItem("recogniser")) ?? fresh();
  let entries = [];
  const [slider, automatic] = [byId("r-level"), byId("r-auto")];
  const pad = createPad(byId("r-pad"), () => refresh());
  const model = () => ({ steps: state.steps, level: automatic.checked ? null : slider.valueAsNumber });

  const refresh = coalesced(async () => {
    const bits = bitsOf(pad.strokes());
    const asked = entries;
    showGreys(byId("r-seen"), bits.map((bit) => 255 - 229 * bit), SIDE, SIDE);
    const result = await ask("api/recogniser", {
      ...model(),
      classes: asked.map(({ name }) => ({ name })),
      pixels: pad.isEmpty() ? null : bits.join(""),
    });
    const top = Math.max(0, ...(result.scores ?? []));
    asked.forEach((entry, index) => entry.update(result, index, top > 0 && index === result.winner));
    showAnswer("r", top > 0 ? asked[result.winner]?.name : undefined);
    byId("r-story").textContent = story(result, top);
    slider.max = Math.max(1, ...result.classes.map(({ rows }) => rows));
    if (automatic.checked) slider.value = result.level ?? 0;
    byId("r-level-shown").textContent = slider.value;
  });

  function story(result, top) {
    if (state.lessons.length === 0) return "Teach a class, or add the samples.";
    if (!result.scores) return "Draw something.";
    if (top === 0) return "No RAM counts at this level.";
    const tied = result.scores.filter((score) => score === top).length > 1;
    return tied ? "A tie, settled by lot." : `${top} of its ${result.rams} RAMs know this drawing.`;
  }

  function entryFor(name) {
    const picture = make("canvas", { role: "img", ariaLabel: `Mental image of ${name}` });
    const examples = make("span");
    const teach = make("button", { className: "primary", ariaLabel: `Teach as ${name}` }, "Teach");
    const remove = make("button", { className: "link", ariaLabel: `Remove ${name}`, hidden: true }, "Remove");
    const entry = createEntry(make("span", { className: "hint" }, examples, remove));
    entry.element.prepend(picture);
    entry.element.append(teach);
    onPress(teach, () => {
      if (pad.isEmpty()) return;
      learn(name, pad.strokes());
      changed([]);
    });
    onPress(remove, () => {
      state.names = state.names.filter((other) => other !== name);
      changed(pad.strokes());
    });
    function update(result, index, wins) {
      const { rows, ink = Array(SIDE * SIDE).fill(0) } = result.classes[index];
      const score = result.scores?.[index];
      entry.show(name, score ?? "", (score ?? 0) / result.rams, wins);
      examples.textContent = count(rows, "example");
      showGreys(picture, ink.map((times) => 255 - (229 * times) / Math.max(1, rows)), SIDE, SIDE);
      remove.hidden = rows > 0;
      enable(teach, !pad.isEmpty());
    }
    return { name, element: entry.element, update };
  }

  function addClass(name) {
    if (name && !state.names.includes(name)) state.names.push(name);
  }

  function learn(name, strokes) {
    const pixels = bitsOf(strokes).join("");
    const rounded = strokes.map((stroke) => stroke.map((point) => point.map((at) => +at.toFixed(3))));
    addClass(name);
    state.steps.push({ train: name, pixels });
    state.lessons.push({ name, pixels, strokes: rounded });
  }

  /** Shows a change of the classes or lessons, with this drawing on the pad, and keeps it across a reload. */
  function changed(drawing) {
    if (entries.map(({ name }) => name).join("\n") !== state.names.join("\n")) {
      entries = state.names.map(entryFor);
      byId("r-classes").replaceChildren(...entries.map(({ element }) => element));
    }
    for (const id of ["r-undo", "r-download"]) enable(byId(id), state.lessons.length > 0);
    pad.show(drawing);
    sessionStorage.setItem("recogniser", JSON.stringify(state));
  }

  byId("r-add").addEventListener("submit", (event) => {
    event.preventDefault();
    addClass(byId("r-name").value.trim());
    event.target.reset();
    changed(pad.strokes());
  });
  onPress(byId("r-erase"), () => pad.show([]));
  onPress(byId("r-undo"), () => {
    const { name, pixels, strokes } = state.lessons.pop();
    state.steps.push({ untrain: name, pixels });
    changed(strokes);
  });
  onPress(byId("r-samples"), () => {
    for (const [name, strokes] of Object.entries(SHAPES)) {
      for (let index = 0; index < SAMPLES_EACH; index++) learn(name, variation(strokes, state.steps.length));
    }
    changed(variation(SHAPES.triangle, state.steps.length));
  });
  onPress(byId("r-reset"), () => {
    if (state.lessons.length > 0 && !confirm("Forget every class and lesson?")) return;
    state = fresh();
    automatic.checked = true;
    changed([]);
  });
  onPress(byId("r-download"), async () => {
    const href = URL.createObjectURL(await (await call("api/download", model())).blob());
    make("a", { href, download: "drawings.wisard" }).click();
  });
  slider.addEventListener("input", () => {
    automatic.checked = false;
    refresh();
  });
  automatic.addEventListener("change", refresh);
  changed([]);
}
