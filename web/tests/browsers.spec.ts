// The page from disk in Firefox and WebKit, and the package in a worker that Vite bundles.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, truncateSync } from "node:fs";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { build, preview } from "vite";
import { firefoxPath, PAGE, webkitDriverPath, xvfbPath } from "../browsers.ts";
import { file, folderWith, KARATE_ARI, karate, python, ROOT, test } from "./support.ts";

const ARI = '#measures [data-measure="ari"]';

function karateWorkbook() {
  const folder = folderWith();
  python(
    `import pandas\npandas.read_csv("${karate("detected")}").to_excel("run.xlsx", index=False)`,
    "None",
    folder,
  );
  return `${folder}/run.xlsx`;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Playwright drives only its own build of WebKit, so this speaks WebDriver to the system's. */
async function withWebKit(use) {
  const screen = spawn(xvfbPath(), ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [[display], port] = [await once(screen.stdout, "data"), await freePort()];
  const env = { ...process.env, DISPLAY: `:${String(display).trim()}` };
  const driver = spawn(webkitDriverPath(), [`--port=${port}`], { env, stdio: "ignore" });
  const send = async (path, body, method = "POST") => {
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  let session = "";
  try {
    await expect(() => send("/status", undefined, "GET")).toPass({ timeout: 30_000 });
    session = `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
    await use((path, body) => send(session + path, body));
  } finally {
    if (session) await send(session, undefined, "DELETE").catch(() => {});
    driver.kill();
    screen.kill();
  }
}

test("WebKit scores a text file and a workbook, and says what it cannot read", async () => {
  const huge = `${folderWith(file("huge.h5ad", ""))}/huge.h5ad`;
  truncateSync(huge, 2e9);
  await withWebKit(async (command) => {
    const read = (selector, property) =>
      command("/execute/sync", {
        script: `return document.querySelector(arguments[0])?.${property}`,
        args: [selector],
      });
    const upload = async (side, path) => {
      const [input] = Object.values(
        await command("/element", { using: "css selector", value: `#${side}-input` }),
      );
      await command(`/element/${input}/value`, { text: path });
    };
    await command("/url", { url: PAGE });
    await expect.poll(() => read("#examples", "textContent")).toContain("Karate club");
    await upload("gt", karate("factions"));
    await upload("partition", karateWorkbook());
    await expect.poll(() => read(ARI, "dataset.value")).toBe(String(KARATE_ARI));
    await expect.poll(() => read(".heatmap [data-cluster]", "dataset.tip")).toContain("item");
    await upload("partition", huge);
    await expect.poll(() => read("#notice", "textContent")).toContain("Open the page from a web server");
    await upload("partition", karate("factions"));
    await expect.poll(() => read(ARI, "dataset.value")).toBe("1");
  });
});

test("Firefox scores a text file and a workbook", async () => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath(),
    timeout: 120_000,
  });
  try {
    const page = await browser.newPage();
    const upload = async (side, path) => (await page.$(`#${side}-input`)).uploadFile(path);
    const ari = () => page.evaluate((selector) => document.querySelector(selector)?.dataset.value, ARI);
    await page.goto(PAGE);
    await page.waitForSelector('[data-key="Karate club"]');
    await upload("gt", karate("factions"));
    await upload("partition", karateWorkbook());
    await expect.poll(ari).toBe(String(KARATE_ARI));
    await page.waitForSelector(".heatmap [data-cluster]");
    await upload("partition", karate("factions"));
    await expect.poll(ari).toBe("1");
  } finally {
    await browser.close();
  }
});

test("the manual's worker runs under Vite", async ({ page }) => {
  const manual = readFileSync(`${ROOT}docs/javascript.md`, "utf8");
  const listing = (name) =>
    file(name, new RegExp(`^// ${name}\n(.*?)^(?:\`\`\`|// \\S+\\.js$)`, "ms").exec(manual)[1]);
  const html = file("index.html", '<script type="module" src="./main.js"></script>');
  const root = folderWith(html, ...["vite.config.js", "worker.js", "main.js"].map(listing));
  const settings = {
    root,
    logLevel: "error",
    resolve: { alias: { partscore: `${ROOT}web/dist/lib/index.js` } },
  };
  await build(settings);
  const server = await preview({ ...settings, preview: { host: "127.0.0.1", port: await freePort() } });
  try {
    const [message] = await Promise.all([
      page.waitForEvent("console", (line) => line.type() === "log"),
      page.goto(server.resolvedUrls.local[0]),
    ]);
    expect(Number(message.text())).toBe(python("", "ps.ari([0, 0, 1, 2], [0, 0, 1, 1])"));
  } finally {
    await server.close();
  }
});
