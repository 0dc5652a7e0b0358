// Sends sound commands to the synth, which runs on the audio thread.

import { Speaker } from "./speaker.ts";

/** The text of worklet.ts, from pack.ts. */
declare const WORKLET: string;

export interface Sound {
  isAudible(): boolean;
  send(commands: Uint8ClampedArray): void;
}

/** Nothing waits for it: commands are kept until the synth is there. */
export function openSound(module: WebAssembly.Module, onFailure: () => void): Sound {
  let context: AudioContext | undefined;
  const waiting: Uint8ClampedArray[] = [];
  let send = (commands: Uint8ClampedArray): void => void waiting.push(commands.slice());
  const open = async () => {
    // Or an iPhone is silent while its switch is.
    if ("audioSession" in navigator) (navigator.audioSession as { type: string }).type = "playback";
    context = new AudioContext();
    send = await (isSecureContext ? onAudioThread : onMainThread)(context, module);
    waiting.splice(0).forEach(send);
  };
  open().catch(() => {
    send = () => undefined;
    onFailure();
  });
  // Browsers allow sound only after the player has done something.
  let isAllowed = false;
  const resume = () => {
    isAllowed = true;
    void context?.resume();
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
    addEventListener(gesture, resume, { capture: true });
  }
  return { isAudible: () => isAllowed || context?.state === "running", send: (commands) => send(commands) };
}

async function onAudioThread(context: AudioContext, module: WebAssembly.Module) {
  // A page opened from a file may not load it from a `blob:`.
  await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(WORKLET)}`);
  const options = { numberOfInputs: 0, outputChannelCount: [1], processorOptions: { module } };
  const node = new AudioWorkletNode(context, "speaker", options);
  node.connect(context.destination);
  return (commands: Uint8ClampedArray) => node.port.postMessage(commands.slice());
}

/* eslint-disable @typescript-eslint/no-deprecated -- It is all that such a page has. */
/** A page served by plain HTTP, to a phone across the room say, is given no audio thread. */
function onMainThread(context: AudioContext, module: WebAssembly.Module) {
  const speaker = new Speaker(module, context.sampleRate);
  const node = context.createScriptProcessor(2048, 0, 1);
  node.onaudioprocess = (event) => speaker.render(event.outputBuffer.getChannelData(0));
  node.connect(context.destination);
  return Promise.resolve((commands: Uint8ClampedArray) => speaker.hear(commands));
}
