// Sends sound commands to the synth, which runs on the audio thread.

import { Speaker } from "./speaker.ts";

/** The text of worklet.ts, from pack.ts. */
declare const WORKLET: string;

export interface Sound {
  isAudible(): boolean;
  send(commands: Uint8ClampedArray): void;
}

export const SILENCE: Sound = { isAudible: () => false, send: () => undefined };

export async function openSound(module: WebAssembly.Module): Promise<Sound> {
  const context = new AudioContext();
  const connect = isSecureContext ? onAudioThread : onMainThread;
  const send = await connect(context, module);
  // Browsers allow sound only after the player has done something.
  let isAllowed = false;
  const resume = () => {
    isAllowed = true;
    void context.resume();
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
    addEventListener(gesture, resume, { capture: true });
  }
  return { isAudible: () => isAllowed || context.state === "running", send };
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
