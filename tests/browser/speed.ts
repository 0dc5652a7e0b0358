// Measures the kept player on each golden replay: tests/browser/run tests/browser/speed.ts

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { exported, GOLDENS, lastFrame, Tab } from "./tab.ts";

const SECONDS = 4;
const options = { player: "kept", viewport: { width: 800, height: 700 } } as const;

/** The processor time of a frame, in milliseconds: the mean, and the mean of the worst second. */
async function cost(cart: string, replay: string) {
  const tab = await Tab.open(cart, { ...options, stepped: true });
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
  await tab.play(replay);
  const seconds = [];
  for (let frame = 0; frame < lastFrame(replay); frame += 60) {
    const before = await spent();
    await tab.page.evaluate(() => Array.from({ length: 60 }, () => advance(1)).length);
    seconds.push(((await spent()) - before) / 60);
  }
  await tab.page.close();
  return { mean: seconds.reduce((sum, each) => sum + each) / seconds.length, worst: Math.max(...seconds) };
}

/** The frames shown in a second of real time. */
async function rate(cart: string, replay: string) {
  const tab = await Tab.open(cart, options);
  await tab.play(replay);
  return tab.page.evaluate(async (seconds) => {
    const next = () => new Promise<number>(requestAnimationFrame);
    let frames = 0;
    for (const start = await next(); (await next()) <= start + seconds * 1000; ) frames++;
    return frames / seconds;
  }, SECONDS);
}

for (const { name, path, cart } of GOLDENS) {
  const replay = readFileSync(path, "utf8");
  test(`cost of ${name}`, async (context) => {
    const { mean, worst } = await cost(cart, replay);
    context.diagnostic(`${mean.toFixed(2)} ms a frame, ${worst.toFixed(2)} in the worst second`);
  });
  test(`rate of ${name}`, async (context) => {
    const size = readFileSync(exported(cart, "kept")).length;
    context.diagnostic(`${size} bytes, ${await rate(cart, replay)} frames a second`);
  });
}
