// What the page and the player say to each other. `src/message.rs` is the other side.

export type Button = "left" | "right" | "up" | "down" | "a" | "b";

export type Message =
  | { start: Start }
  | { frame: { time: number; scale: number; audible: boolean } }
  | { input: Input }
  | { replay: string }
  | { notify: string }
  | { fullscreen: boolean }
  | "write"
  | "hidden";

export interface Start extends Pick<Cart, "name" | "text" | "mark" | "bundled"> {
  address: string;
  seed: number;
  fullscreen: boolean;
  crash: string | undefined;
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
  shown: Shown | null;
  has_write: boolean;
  is_at_risk: boolean;
}

export interface Shown {
  picture: Span;
  width: number;
  sounds: Span;
  log: string;
  errors: string[];
  warnings: string[];
  sign: string | null;
  fullscreen: boolean;
}

/** What `typein export` writes into the page: `Cart` in runtime/convert/src/page.rs. */
export interface Cart {
  title: string;
  author: string | null;
  about: string | null;
  /** Its file name, for errors. */
  name: string;
  /** What downloads are called, without an ending. */
  slug: string;
  /** The same in each export of one cart. */
  mark: string | null;
  bundled: boolean;
  text: string;
  listing: string;
}
