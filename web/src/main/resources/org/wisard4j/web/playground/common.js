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
  button.addEventListener("click", (event) => button.getAttribute("aria-disabled") !== "true" && action(event));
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

/** Moves a token out of the address, which may be on a projector, and puts `view` there. Says if there was one. */
export function takeToken(view = "") {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    sessionStorage.setItem("token", token);
    history.replaceState(null, "", location.pathname + view);
  }
  return !!token;
}

/** The server did not answer, or refused. The page already says so. */
export class ServerFailure extends Error {}

/** A phone that has left the network gets no refusal, only silence. A longer wait suits a slower server. */
const PATIENCE_MILLIS = 15_000;

async function reasonFor(response) {
  if (response?.status === 401) return "Open the whole address that “wisard playground” printed: it holds the token.";
  const refusal = await response?.json().catch(() => null);
  return refusal?.error ?? "The server does not answer, so nothing was changed. Is “wisard playground” still running?";
}

/** Asks the server. A failure is shown on the page, and thrown. */
export async function call(path, body) {
  const token = sessionStorage.getItem("token");
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MILLIS),
  }).catch(() => null);
  const problem = byId("problem");
  if (response?.ok) {
    problem.hidden = true;
    return response;
  }
  problem.textContent = await reasonFor(response);
  problem.hidden = false;
  throw new ServerFailure(problem.textContent);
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
