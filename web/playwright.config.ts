import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./browsers.ts";

export default defineConfig({
  testDir: "tests",
  reporter: "dot",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  use: { launchOptions: chromiumOptions() },
});
