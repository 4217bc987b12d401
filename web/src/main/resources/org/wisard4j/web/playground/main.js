import { ask, byId, takeToken } from "./common.js";
import { startDiscriminator } from "./discriminator.js";
import { startRam } from "./ram.js";
import { startRecogniser } from "./recogniser.js";
import { startSaved } from "./saved.js";

const links = [...document.querySelectorAll("nav a")];

function showView() {
  const offered = links.filter((link) => !link.hidden);
  const first = offered.find((link) => link.hash === "#saved") ?? offered[0];
  const current = offered.find((link) => link.hash === location.hash) ?? first;
  for (const link of links) {
    link.setAttribute("aria-current", link === current ? "page" : "false");
    byId(`view-${link.hash.slice(1)}`).hidden = link !== current;
  }
}

takeToken();
// In a tab that is open already, the address with the token changes only the fragment, and loads nothing.
addEventListener("hashchange", (event) => takeToken(new URL(event.oldURL).hash) && location.reload());

const saved = await ask("api/saved");
if (saved.name) {
  links.at(-1).hidden = false;
  startSaved(saved);
}
startRam();
startDiscriminator();
startRecogniser();
addEventListener("hashchange", showView);
showView();
