// Measures the kept page, and each golden replay in it: tests/browser/run tests/browser/speed.ts

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { consolePage, exported, GOLDENS, lastFrame } from "./pages.ts";
import { Tab } from "./tab.ts";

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
    const size = readFileSync(new URL(exported(cart, "kept"))).length;
    context.diagnostic(`${size} bytes, ${await rate(cart, replay)} frames a second`);
  });
}

const median = (values: number[]) => values.sort((one, two) => one - two)[values.length >> 1]?.toFixed(1);

test("the console's first picture", async (context) => {
  const prepare = () => {
    const draw = Reflect.get(CanvasRenderingContext2D.prototype, "drawImage") as () => void;
    Reflect.set(CanvasRenderingContext2D.prototype, "drawImage", function (this: unknown, ...values: []) {
      draw.apply(this, values);
      performance.mark("drawn");
    });
  };
  const [address, times] = [consolePage("kept"), [] as number[]];
  for (let run = 0; run < 9; run++) {
    const tab = await Tab.at(address, { prepare });
    times.push(await tab.page.evaluate(() => performance.getEntriesByName("drawn")[0]?.startTime ?? NaN));
    await tab.page.context().close();
  }
  context.diagnostic(`${readFileSync(new URL(address)).length} bytes; ${median(times)} ms from the request`);
});

test("a key in a cart of 2,000 lines", async (context) => {
  const tab = await Tab.at(consolePage("kept"), { stepped: true, viewport: { width: 1280, height: 720 } });
  const lines = Array.from({ length: 2000 }, (_, at) => `v${at} = flr(rnd(${at})) + #"line ${at}" -- a note`);
  await tab.drop("long.cart", lines.join("\n"));
  for (let frame = 0; frame < 60; frame++) await tab.advance(1);
  await tab.press("F2 Control+l 1 0 0 0 Enter");
  const times = await tab.page.evaluate(async (text) => {
    const taken = [];
    for (const key of text) {
      const start = Performance.prototype.now.call(performance);
      for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { key: key === "\n" ? "Enter" : key }));
      advance(1);
      // So that the canvas has been drawn, and not only told what to draw.
      document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 0, 1, 1);
      taken.push(Performance.prototype.now.call(performance) - start);
      await new Promise((done) => setTimeout(done, 5));
    }
    return taken;
  }, 'if v12 > 3 then print("hello", 1, 2) end\n'.repeat(5));
  await tab.advance(30);
  await tab.keeps("hello", "recovery");
  context.diagnostic(`${median(times)} ms from the key to the canvas, and ${Math.max(...times).toFixed(1)} at worst`);
});
