// What comes in and goes out by the clipboard, a drop or the dialog for files.

import { element } from "./dom.ts";
import type { Ask, Tell } from "./messages.ts";

/** Of all that is opened at once. A replay may be this large, and nothing else may be larger. */
const MOST_BYTES = 64 * 1024 * 1024;

/** Gives the function that carries out what the player asks for. */
export function watchExchange(tell: Tell): (ask: Ask) => void {
  const picker = element("picker", HTMLInputElement);
  picker.addEventListener("change", () => {
    void open([...(picker.files ?? [])], tell);
    picker.value = "";
  });
  const receive = (event: Event, data: DataTransfer | null) => {
    event.preventDefault();
    const text = data?.getData("text/plain");
    // A copied file may come with its name as text.
    if (data?.files.length) void open([...data.files], tell);
    else if (text) tell({ pasted: text });
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));

  return (ask) => {
    if (ask === "pick") picker.click();
    else if (ask === "paste") void paste(tell);
    else if (!copy(ask.copy)) tell({ notify: "The browser would not copy it. Try again with a key or a click." });
  };
}

async function open(files: File[], tell: Tell): Promise<void> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    return void tell({ notify: "That is more than 64 MiB, the most that can be opened at once." });
  }
  try {
    const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
    tell({ open: files.map((file, at) => [file.name, contents[at]?.length ?? 0]) }, contents);
  } catch {
    tell({ notify: "That cannot be read. If it is a folder, open the files in it." });
  }
}

async function paste(tell: Tell): Promise<void> {
  try {
    tell({ pasted: await navigator.clipboard.readText() });
  } catch {
    tell({ notify: "This browser pastes only at Ctrl+V." });
  }
}

function copy(text: string): boolean {
  const onCopy = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", onCopy);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Frames and plain HTTP have no other way.
  const hasCopied = document.execCommand("copy");
  document.removeEventListener("copy", onCopy);
  return hasCopied;
}
