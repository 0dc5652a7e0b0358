// The page's half of the browser host: it starts the player, and connects the devices to it.

import { XzReadableStream } from "xz-decompress";
import { decode } from "./base85.ts";
import { releaseAll, sweep } from "./claims.ts";
import { isTouch, part } from "./dom.ts";
import { watchExchange } from "./exchange.ts";
import { watchKeyboard } from "./keyboard.ts";
import type { Tell } from "./messages.ts";
import { Output } from "./output.ts";
import { Pads } from "./pads.ts";
import { Player } from "./player.ts";
import { afterTap, watchMouse, watchTouch } from "./pointer.ts";
import { openSound } from "./sound.ts";
import { holdsWorkInMemory } from "./storage.ts";
import { watchButtons } from "./surround.ts";

async function compile(): Promise<WebAssembly.Module> {
  const packed = decode(part("module").textContent);
  const bytes = new XzReadableStream(new Blob([packed]).stream());
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

function unpackContents(): Promise<unknown> {
  const packed = Uint8Array.from(atob(part("contents").textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Gives the function that fills the screen, or stops. */
function watchFullscreen(tell: Tell): (wanted: boolean) => void {
  const fills = () => Boolean(document.fullscreenElement);
  const settle = () => tell({ fullscreen: fills() });
  document.addEventListener("fullscreenchange", settle);
  return (wanted) => {
    if (wanted === fills()) return;
    if (!document.fullscreenEnabled) settle();
    else (wanted ? part("console").requestFullscreen() : document.exitFullscreen()).catch(settle);
  };
}

function watchLeaving(player: Player, output: Output): void {
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    player.tell("hidden");
    // One last frame takes the pause to the synth.
    output.frame(performance.now());
  });
  addEventListener("pagehide", ({ persisted }) => {
    player.leave();
    if (!persisted) releaseAll();
  });
  addEventListener("beforeunload", (event) => {
    if (player.isAtRisk || holdsWorkInMemory()) event.preventDefault();
  });
  addEventListener("focus", () => void sweep());
  // Another link, in the same tab.
  addEventListener("hashchange", () => location.reload());
}

async function main(): Promise<void> {
  const [module, contents] = await Promise.all([compile(), unpackContents(), sweep()]);
  const player = new Player(module, contents, history.state !== Output.AWAY);
  const tell: Tell = (message, files) => player.tell(message, files);
  if (isTouch()) tell("finger");
  const sound = openSound(module, () => tell({ notify: "This browser gives no sound." }));
  const [output, pads, whenAllowed] = [new Output(player, sound), new Pads(), afterTap()];
  const [exchange, fill] = [watchExchange(tell), watchFullscreen(tell)];
  player.onAsk = (ask) => whenAllowed(() => exchange(ask));
  output.onFullscreen = (wanted) => whenAllowed(() => fill(wanted));
  watchKeyboard(tell, () => document.body.classList.contains("editing"));
  watchMouse(output.screen, tell);
  watchTouch(tell);
  watchButtons(tell);
  watchLeaving(player, output);
  const onFrame = (time: number) => {
    pads.poll(tell);
    output.frame(time);
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
}

main().catch((error: unknown) => {
  part("trouble").textContent = `Typein cannot start. It needs a browser from 2023 or later. (${String(error)})`;
});
