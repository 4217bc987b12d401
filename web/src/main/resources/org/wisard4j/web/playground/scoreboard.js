import { byId, make } from "./common.js";

/** One class in a list: its name, a figure and a bar. */
export function createEntry(...more) {
  const name = make("span", { className: "name" });
  const figure = make("b");
  const fill = make("span");
  const element = make("li", { className: "entry" }, make("div", {}, name, figure, make("span", { className: "bar" }, fill), ...more));
  return {
    element,
    show(label, text, share, wins) {
      name.textContent = label;
      figure.textContent = text;
      fill.style.width = `${100 * share}%`;
      element.classList.toggle("winner", wins);
    },
  };
}

/** A view's answer in large type, and again above the pad for narrow screens. */
export function showAnswer(view, label) {
  const element = byId(`${view}-answer`);
  byId(`${view}-echo`).textContent = label ?? "";
  element.textContent = label ?? "–";
  element.classList.toggle("none", label === undefined);
}
