export const byId = (id) => document.getElementById(id);

/** A new element. Strings among its children become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

export function onPress(button, action) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && action());
}

/** Makes a group of buttons one tab stop, in which arrow keys move. */
export function arrowKeys(buttons, perLine) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -perLine, ArrowDown: perLine };
  buttons.forEach((button, index) => {
    button.tabIndex = index === 0 ? 0 : -1;
    button.addEventListener("focus", () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)));
    button.addEventListener("keydown", (event) => {
      if (event.key in steps) {
        event.preventDefault();
        buttons[index + steps[event.key]]?.focus();
      }
    });
  });
}

const givenToken = new URLSearchParams(location.hash.slice(1)).get("token");
if (givenToken) {
  sessionStorage.setItem("token", givenToken);
  // The address bar may be on a projector.
  history.replaceState(null, "", location.pathname);
}

/** Asks the server. A failure is shown on the page, and thrown. */
export async function call(path, body) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
  }).catch(() => null);
  const problem = byId("problem");
  if (response?.ok) {
    problem.hidden = true;
    return response;
  }
  problem.textContent = !response
    ? "The server does not answer. Is “wisard playground” still running?"
    : response.status === 401
      ? "Open the whole address that “wisard playground” printed: it holds the token."
      : (await response.json()).error;
  problem.hidden = false;
  throw new Error(problem.textContent);
}

export const ask = async (path, body) => (await call(path, body)).json();

/** Wraps a refresh so that one runs at a time, and all calls made meanwhile cause one more. */
export function coalesced(refresh) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await refresh();
      }
    } finally {
      running = false;
    }
  };
}
