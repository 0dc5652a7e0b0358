// The page's half of the browser host: it starts the player, and connects the devices to it.

import { XzReadableStream } from "xz-decompress";
import { decode } from "./base85.ts";
import { element, part } from "./dom.ts";
import { Game } from "./game.ts";
import { watchKeyboard } from "./keyboard.ts";
import type { Cart, Report } from "./messages.ts";
import { Pads } from "./pads.ts";
import { watchMouse, watchTouch } from "./pointer.ts";
import { Screen } from "./screen.ts";
import { openSound, SILENCE } from "./sound.ts";
import { hasStorage } from "./storage.ts";

/** `MAX_REPLAY_BYTES` in the console. */
const LARGEST_REPLAY = 64 * 1024 * 1024;

function describe(cart: Cart): void {
  part("title").textContent = cart.title;
  part("author").textContent = cart.author && `by ${cart.author}`;
  part("about").textContent = cart.about;
  const offer = (id: string, download: string, text: string) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(element(id, HTMLAnchorElement), { download, href, title: download });
  };
  offer("source", `${cart.slug}.cart`, cart.text);
  offer("listing", `${cart.slug}-listing.txt`, cart.listing);
}

async function compile(): Promise<WebAssembly.Module> {
  const packed = decode(part("module").textContent);
  const bytes = new XzReadableStream(new Blob([packed]).stream());
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

function watchFullscreen(game: Game): void {
  const fills = () => document.fullscreenElement !== null;
  const settle = () => game.tell({ fullscreen: fills() });
  game.onFullscreen = (wanted) => {
    if (wanted === fills()) return;
    if (!document.fullscreenEnabled) settle();
    else (wanted ? part("console").requestFullscreen() : document.exitFullscreen()).catch(settle);
  };
  document.addEventListener("fullscreenchange", settle);
  part("fullscreen").addEventListener("click", () => game.onFullscreen?.(true));
  part("fullscreen").hidden = !document.fullscreenEnabled;
}

function watchDrops(game: Game): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    const refuse = () => game.tell({ notify: "Only a replay of this cart can be dropped here." });
    if (!file?.name.endsWith(".replay") || file.size > LARGEST_REPLAY) refuse();
    else file.text().then((replay) => game.tell({ replay }), refuse);
  });
}

function watchLeaving(game: Game): void {
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    game.tell("hidden");
    // One last frame takes the pause to the synth.
    game.frame(performance.now());
  });
  addEventListener("pagehide", () => game.leave());
  // Where nothing can ever be stored, the sign has said so, and staying would not help.
  addEventListener("beforeunload", (event) => {
    if (game.isAtRisk && hasStorage()) event.preventDefault();
  });
}

async function main(): Promise<void> {
  const cart = JSON.parse(part("cart").textContent) as Cart;
  describe(cart);
  const module = await compile();
  const sound = await openSound(module).catch(() => SILENCE);
  const [screen, pads] = [new Screen(), new Pads()];
  const game = new Game(module, cart, screen, sound);
  if (sound === SILENCE) game.tell({ notify: "This browser gives no sound." });

  const report: Report = (input) => game.tell({ input });
  watchKeyboard(report);
  watchMouse(screen, report);
  watchTouch(report);
  watchFullscreen(game);
  watchDrops(game);
  watchLeaving(game);
  const onFrame = (time: number) => {
    pads.poll(report);
    game.frame(time);
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
}

main().catch((error: unknown) => {
  part("trouble").textContent = `The game cannot start. It needs a browser from 2023 or later. (${String(error)})`;
});
