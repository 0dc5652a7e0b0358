// The words and buttons around the picture, and whether there is room for them.

import { element, isTouch, part } from "./dom.ts";
import type { Surround, Tell } from "./messages.ts";
import { HEIGHT, WIDTH } from "./screen.ts";

/** A window of this size is a page with a game on it. A smaller one, or a frame, is for the game. */
const LARGE = { width: 700, height: 560 };
/** What the buttons for thumbs need below the picture. */
const THUMBS = 216;

const CONSOLE = { title: "Typein", author: "", about: "Your carts are kept in this browser. Download them to have a copy." };

/** When each of the page's buttons shows. `PageButton` in src/message.rs says what it does. */
const BUTTONS: Record<string, (now: Surround) => boolean> = {
  new: (now) => !now.has_game && !now.has_editors,
  open: (now) => !now.has_game,
  keep: (now) => now.is_stray,
  edit: (now) => now.has_game,
  share: () => true,
  source: () => true,
  listing: (now) => now.has_game,
  all: (now) => !now.has_game,
  fullscreen: () => document.fullscreenEnabled,
};

export function watchButtons(tell: Tell): void {
  for (const button of Object.keys(BUTTONS)) {
    part(button).addEventListener("click", () => {
      // Or Enter and Space would press it again.
      part(button).blur();
      tell({ button });
    });
  }
  addEventListener("resize", makeRoom);
}

export function showSurround(now: Surround): void {
  const { title, author, about } = now.has_game ? now : CONSOLE;
  document.title = title;
  part("title").textContent = title;
  part("author").textContent = author && `by ${author}`;
  part("about").textContent = about;
  part("keys").replaceChildren(...now.hints.map(hint));
  part("edit").textContent = now.has_editors ? "Back to the editors" : "Edit this game";
  for (const [id, shows] of Object.entries(BUTTONS)) element(id, HTMLButtonElement).hidden = now.is_unread || !shows(now);
  document.body.classList.toggle("editing", now.has_editors && !now.has_game);
  document.body.classList.toggle("typing", now.is_all_typing);
  makeRoom();
}

function hint([keys, meaning]: Surround["hints"][number]): HTMLElement {
  const line = document.createElement("span");
  line.append(...keys.map((key) => Object.assign(document.createElement("kbd"), { textContent: key })), ` ${meaning}`);
  return line;
}

/** The picture has first call on the room. All that the buttons do is in the pause panel too. */
function makeRoom(): void {
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const isLarge = self === top && !isTouch() && width >= LARGE.width && height >= LARGE.height;
  let spare = isLarge ? Infinity : height - (width * HEIGHT) / WIDTH - (isTouch() ? THUMBS : 0);
  document.body.classList.toggle("large", isLarge);
  for (const id of ["foot", "head"]) {
    spare -= part(id).offsetHeight;
    part(id).classList.toggle("away", spare < 0);
  }
}
