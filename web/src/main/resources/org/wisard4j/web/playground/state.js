import { ServerFailure, coalesced } from "./common.js";

/**
 * What a view has been told, kept across a reload. `show` asks the server about a state and draws the answer, and a
 * change counts only once it has been shown. `controls` reads the parts of the state that the page's inputs hold.
 */
export function createState(name, initial, show, controls = () => ({})) {
  let state = { ...initial, ...JSON.parse(sessionStorage.getItem(name)) };
  let queue = Promise.resolve();

  /** `edit` returns the parts to replace, and sees every earlier change. Resolves to whether the change was made. */
  function change(edit) {
    async function step() {
      const next = { ...state, ...controls(), ...edit(state) };
      try {
        await show(next);
      } catch (error) {
        if (error instanceof ServerFailure) return false;
        throw error;
      }
      state = next;
      sessionStorage.setItem(name, JSON.stringify(state));
      return true;
    }
    return (queue = queue.then(step, step));
  }

  return { get: () => state, change, refresh: coalesced(() => change(() => ({}))) };
}
