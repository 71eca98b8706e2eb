// One short run in the other two engines. Playwright drives only its own builds of them, so
// Firefox is driven by Puppeteer, and WebKitGTK by plain WebDriver.
import { spawn } from "node:child_process";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { installed } from "./installed";

interface Browser {
  open(address: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
}

async function playAndReload(browser: Browser, baseURL: string | undefined): Promise<void> {
  const turn = () =>
    browser.evaluate(`document.querySelector(".game:not([data-phase=busy])")?.dataset.turn`);
  await browser.open(`${baseURL}#/raja-yoga`);
  await expect.poll(turn).toBe("0");
  await browser.evaluate(`document.querySelector(".moves button").click()`);
  await expect.poll(turn).toBe("1");
  await browser.reload();
  await expect.poll(turn).toBe("1");
}

test(
  "Firefox opens a game, plays a move, and has it after a reload",
  { tag: "@slow" },
  async ({ baseURL }) => {
    const executablePath = installed("firefox-esr") ?? installed("firefox");
    test.skip(!executablePath, "Firefox is not installed");
    const firefox = await launch({ browser: "firefox", executablePath });
    try {
      const page = await firefox.newPage();
      const browser: Browser = {
        open: (address) => page.goto(address),
        reload: () => page.reload(),
        evaluate: (expression) => page.evaluate(expression),
      };
      await playAndReload(browser, baseURL);
    } finally {
      await firefox.close();
    }
  },
);

test("so does WebKitGTK", { tag: "@slow" }, async ({ baseURL }) => {
  test.skip(!installed("WebKitWebDriver") || !installed("xvfb-run"), "WebKitGTK is not installed");
  const port = Number(new URL(String(baseURL)).port) + 1;
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const address = `http://127.0.0.1:${port}`;
  const post = async (path: string, body: object): Promise<unknown> => {
    const response = await fetch(address + path, { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return Reflect.get(Object(await response.json()), "value") as unknown;
  };
  try {
    await expect(() => fetch(`${address}/status`)).toPass();
    const opened = await post("/session", { capabilities: {} });
    const session = `/session/${String(Reflect.get(Object(opened), "sessionId"))}`;
    const browser: Browser = {
      open: (url) => post(`${session}/url`, { url }),
      reload: () => post(`${session}/refresh`, {}),
      evaluate: (code) => post(`${session}/execute/sync`, { script: `return ${code}`, args: [] }),
    };
    await playAndReload(browser, baseURL);
  } finally {
    // The group holds the driver, its browser and their X server.
    if (driver.pid !== undefined) process.kill(-driver.pid);
  }
});
