/** An element of index.html. */
export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has lost its #${id}`);
  return found;
}

export const part = (id: string) => element(id, HTMLElement);

const coarse = matchMedia("(pointer: coarse)");

/** Whether the page shows buttons for thumbs. */
export const isTouch = () => coarse.matches;
