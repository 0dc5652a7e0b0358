// What the page and the player say to each other. `src/message.rs` is the other side.

export type Button = "left" | "right" | "up" | "down" | "a" | "b";

export type Message =
  | { settings: string }
  | { start: Start }
  | { frame: { time: number; scale: number; audible: boolean } }
  | { input: Input }
  | { notify: string }
  | { fullscreen: boolean }
  | "hidden";

export interface Start {
  name: string;
  text: string;
  seed: number;
  saved: string | null;
  replay?: string;
  crash?: string;
}

export type Input =
  | { key: Keyboard }
  | { text: string }
  | { pointer: [x: number, y: number] }
  | { mouse: [button: number, down: boolean] }
  | { wheel: number }
  | { touch: [Button, down: boolean] }
  | { pad: [id: number, Pad] }
  | "pause"
  | "blur";

export type Report = (input: Input) => void;

export type Keyboard = Record<"code" | "key", string> &
  Record<"down" | "repeat" | "ctrl" | "shift" | "alt" | "mac", boolean>;

export type Pad =
  | "unplugged"
  | "start"
  | { button: [Button, down: boolean] }
  | { across: number }
  | { upward: number };

export type Span = [address: number, length: number];

export interface Reply {
  picture: Span;
  width: number;
  sounds: Span;
  log: string;
  fault: string | null;
  saved: string | null;
  settings: string | null;
  fullscreen: boolean;
  restart: boolean;
}

/** What `typein export` writes into the page: `Cart` in runtime/desktop/page.rs. */
export interface Cart {
  title: string;
  author: string | null;
  about: string | null;
  /** Its file name, for errors. */
  name: string;
  /** What downloads are called, without an ending. */
  slug: string;
  save: string;
  text: string;
  listing: string;
}
