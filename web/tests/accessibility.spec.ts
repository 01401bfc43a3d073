import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { file, KARATE_ARI, karate, lines, test } from "./support.ts";

const noisy = file(
  "run.csv",
  lines("id,cluster", 40, (at) => `cell${at},${(at % 5) - 1}`),
);
const shorter = file(
  "truth.csv",
  lines("id,type", 36, (at) => `cell${at},${at % 3}`),
);

/** Each builds on the one before. */
const STATES = {
  empty: (app) => app.page.getByRole("button", { name: "Karate club" }).waitFor(),
  question: (app) => app.give(noisy, shorter),
  answered: async (app) => {
    await app.click("Leave them out");
    await app.page.locator("[data-cluster]").first().click();
    for (const part of ["#partition", "#gt", "#headline", "#measures"])
      await app.page.locator(`${part} summary`).first().click();
  },
  refused: (app) => app.partition(file("bad.csv", "id,cluster\na,1\na,2")),
  runs: async (app) => {
    await app.click("Resolution sweep");
    for (const step of ["Compare every pair", "Follow the clusters", "Compare any two runs"])
      await app.click(step);
  },
  columns: (app) => app.partition(karate("front")),
  table: (app) => app.type("Type a contingency table", "4 1\n0 7", "Score"),
  dialog: (app) => app.click("Edit"),
};

for (const colorScheme of ["light", "dark"]) {
  for (const width of [360, 1280]) {
    test(`no axe violation or sideways scroll at ${width} px, ${colorScheme}`, async ({ app, page }) => {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      for (const [name, reach] of Object.entries(STATES)) {
        await reach(app);
        await app.idle();
        const { violations } = await new AxeBuilder({ page })
          .setLegacyMode()
          .options({ preload: false })
          .analyze();
        expect(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          name,
        ).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(
          width,
        );
      }
    });
  }
}

test("the keyboard alone goes from files through a question to the scores", async ({ app, page }) => {
  const pick = async (tabs, given) => {
    for (let tab = 0; tab < tabs; tab++) await page.keyboard.press("Tab");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Space")]);
    await chooser.setFiles(given);
    await app.idle();
  };
  page.on("filechooser", () => {});
  await STATES.empty(app);
  await pick(1, karate("detected"));
  await pick(
    3,
    file(
      "truth.csv",
      lines("node,label", 35, (at) => `${at},${at % 2}`),
    ),
  );
  await expect(app.notice.getByRole("heading")).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toContainText("Agreement near chance");
  await page.getByRole("button", { name: "Karate club" }).press("Enter");
  expect((await app.scores()).ari).toBe(KARATE_ARI);
  await expect(page.getByRole("button", { name: "Karate club" })).toBeFocused();
});
