import { ask, byId, coalesced, make, onPress } from "./common.js";
import { createPad, rasterise, showGreys } from "./pad.js";
import { createEntry, showAnswer } from "./scoreboard.js";

const MOST_CLASSES = 5;
/** Sets of handwriting tend to leave this much of the image around the ink. */
const FILL = 20 / 28;
const percent = (share) => (share > 0.995 ? "> 99%" : share < 0.005 ? "< 1%" : `${Math.round(100 * share)}%`);

export function startSaved({ name, width, height, channels, labels, lightInk, pictures }) {
  const [pen, fit, light] = ["s-pen", "s-fit", "s-light"].map(byId);
  const pad = createPad(byId("s-pad"), () => refresh());
  const entries = labels.slice(0, MOST_CLASSES).map(() => createEntry());

  const refresh = coalesced(async () => {
    const ink = rasterise(pad.strokes(), { width, height, pen: pen.value / 100, fill: fit.checked && FILL, byMass: true });
    const greys = light.checked ? ink : ink.map((value) => 255 - value);
    showGreys(byId("s-seen"), greys, width, height);
    const image = greys.flatMap((grey) => Array(channels).fill(grey));
    const answer = pad.isEmpty() ? {} : (await ask("predict?probabilities&abstain=0", { rows: [[image]] })).predictions[0];
    const label = answer.prediction ?? undefined;
    const chance = (of) => answer[`probability_${of}`] ?? 0;
    const ranked = [...labels].sort((a, b) => (b === label) - (a === label) || chance(b) - chance(a));
    entries.forEach((entry, place) => {
      const own = ranked[place];
      entry.show(own, "prediction" in answer ? percent(chance(own)) : "", chance(own), own === label);
    });
    showAnswer("s", label);
    byId("s-story").textContent =
      label !== undefined ? `Probability ${percent(chance(label))}.` : pad.isEmpty() ? "Draw something." : "No RAM knows this drawing.";
  });

  byId("s-name").textContent = name;
  byId("s-size").textContent = `What the model sees: ${width}\u00a0×\u00a0${height}\u00a0pixels.`;
  byId("s-classes").append(...entries.map(({ element }) => element));
  byId("s-mental").hidden = pictures.length === 0;
  for (const { label, src } of pictures) {
    byId("s-pictures").append(make("figure", {}, make("img", { src, alt: "" }), make("figcaption", {}, label)));
  }
  light.checked = lightInk;
  for (const setting of [pen, fit, light]) setting.addEventListener("input", refresh);
  onPress(byId("s-erase"), () => pad.show([]));
  refresh();
}
