import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { axeViolations, chatCard, pressKey, select } from "../support-ui/gestures.js";
import { api, done } from "../support/fight.js";
import {
  loadDice,
  move,
  openFights,
  openHold,
  openMenu,
  openSection,
  press,
  sit,
  startAiming,
  startCombat,
  tokensByName,
  unfold,
  VIEWPORT,
} from "./support.js";

const ROOT = new URL("../../", import.meta.url);
const LANGUAGES = JSON.parse(readFileSync(new URL("module.json", ROOT), "utf8")).languages.map(
  ({ lang }) => lang,
);

/** The themes differ only in their colours. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

/** As Foundry does it, but without the settings' window, which would cover what is being looked at. */
function switchTheme(page, theme) {
  return page.evaluate((theme) => {
    for (const name of ["light", "dark"]) document.body.classList.toggle(`theme-${name}`, name === theme);
  }, theme);
}

/** Fills the log with every kind of card and state. */
async function playEveryKind(gm) {
  const { Brenna, Ogre, Tobin, Orc, Octopus, ...goblins } = await tokensByName(gm);
  const clinch = api(gm);
  // Every die that is not given below rolls low, so that the goblins win their exchange and have a move to play.
  await loadDice(gm);
  await done(clinch.grapple(Octopus, Tobin, { dice: [19, 1], rollMode: "blind", modifier: 1 }));
  await done(clinch.letGo(Octopus, Tobin));
  await done(clinch.gm.undo());
  await done(clinch.grapple(Octopus, [Tobin, Orc], { times: 2, dice: [19, 1, 19, 1] }));
  await startCombat(gm);
  await done(clinch.brawl(Object.values(goblins), [Tobin, Orc], { dice: [1, 1, 20, 1, 1, 1, 1, 1] }));
  await done(clinch.stunt(Octopus, Tobin, { text: "A squirt of ink" }));
  await done(clinch.grapple(Brenna, Ogre, { dice: [19, 6] }));
  await done(clinch.gm.setControl(Brenna, Ogre, 14));
  await done(clinch.brawl(Brenna, Ogre, { surprise: true, holding: [], dice: [20, 3, 1] }));
}

/** Hands the log and then every window to `inspect`. A GM alone has every button. */
async function tour({ gm, alice = gm }, inspect) {
  const { Octopus } = await tokensByName(gm);
  await move(gm.locator("#chat"), "playFor").first().waitFor();
  await press(move(chatCard(alice), "lock"));
  await move(chatCard(alice), "neck").waitFor();
  for (const page of new Set([gm, alice])) await inspect(page.locator("#chat"));

  await inspect(await startAiming(chatCard(alice)));
  await alice.keyboard.press("Escape");

  await select(gm, "Orc");
  await pressKey(gm, "KeyG");
  const start = gm.locator("#clinch-start");
  await start.locator(".clinch-candidates").waitFor();
  await inspect(start);
  const fights = gm.locator("#clinch-fights");
  const windows = [
    [
      gm,
      "start",
      () =>
        start
          .locator(`button[value="${Octopus}"]`)
          .click()
          .then(() => unfold(start)),
    ],
    ...(alice === gm ? [] : [[alice, "fights", () => pressKey(alice, "Shift+KeyG")]]),
    [
      gm,
      "fights",
      async () => {
        await openHold(await openFights(gm), "Brenna", "Ogre");
        for (const name of [/^Brenna \S+ Ogre$/, "Tobin"]) await openSection(fights, name);
        await press(move(fights, "end"));
      },
    ],
    [gm, "restrain", () => move(fights, "restrain").click()],
    [gm, "profile", () => move(fights, "profile").first().click()],
    [gm, "house-rules", () => openMenu(gm, "houseRules", "#clinch-house-rules")],
    [gm, "self-check", () => openMenu(gm, "selfCheck", "#clinch-self-check")],
    [gm, "system-setup", () => openMenu(gm, "systemSetup", "#clinch-system-setup")],
  ];
  for (const [page, name, open] of windows) {
    await open();
    await page.locator(`#clinch-${name} .clinch-body`).first().waitFor();
    await inspect(page.locator(`#clinch-${name}`));
    if (name !== "fights") await page.locator(`#clinch-${name} [data-action=close]`).click();
  }
}

/** Our elements whose content sticks out of them, and words that had to be broken to fit a button or a banner. */
function overflowing(root) {
  return root.evaluate((element) => {
    const all = [
      ...element.querySelectorAll(
        ".clinch-card, .clinch-card *, .clinch-body, .clinch-body *, .clinch-map > p",
      ),
    ];
    const boxes = all.filter((each) => each.clientWidth && !each.matches("input, select, textarea"));
    const spilling = boxes.filter((each) => each.scrollWidth > each.clientWidth + 1);
    const broken = all
      .filter((each) => each.matches(".clinch-label, .clinch-outcome"))
      .filter(({ firstChild }) =>
        [...firstChild.data.matchAll(/[\p{Script=Latin}]+/gu)].some((word) => {
          const range = new Range();
          range.setStart(firstChild, word.index);
          range.setEnd(firstChild, word.index + word[0].length);
          return range.getClientRects().length > 1;
        }),
      );
    return [...spilling, ...broken].map((each) => each.textContent.trim().slice(0, 60));
  });
}

describe("in both themes", () => {
  const seats = sit({ core: 14, system: "ose", sample: true }, ["gm", "alice"]);

  test("axe finds no violation in any card or window", async () => {
    await playEveryKind(seats.gm);
    await tour(seats, async (part) => {
      await switchTheme(part.page(), "dark");
      expect(await axeViolations(part), "dark").toEqual([]);
      await switchTheme(part.page(), "light");
      expect(await axeViolations(part, COLOUR_RULES), "light").toEqual([]);
    });
  });
});

describe.each(LANGUAGES)("in the language %s", (language) => {
  const seats = sit({ core: 13, system: "ose", sample: true, language, inNode: ["gm"] }, []);

  test("no label overflows, and no key or placeholder shows", async () => {
    // Played before the page opens, each card is drawn once and not after every write.
    await playEveryKind(seats.gm);
    await seats.table.leave(seats.gm);
    seats.gm = await seats.table.join("gm", { viewport: VIEWPORT });
    await tour(seats, async (part) => {
      expect.soft(await overflowing(part)).toEqual([]);
      expect(await part.innerHTML()).not.toMatch(/CLINCH\.|\{\w+\}|undefined/);
    });
    await seats.table.leave(seats.gm);
    seats.gm = await seats.table.join("gm", { screen: false });
  });

  test("scenario 18: a throw's statuses are applied and read by id", async () => {
    const clinch = api(seats.gm);
    const { Brenna, Ogre } = await tokensByName(seats.gm);
    await done(clinch.throw(Brenna, Ogre, { dice: [20, 1, 2] }));
    expect((await clinch.status(Ogre)).conditions).toEqual(["prone", "stunned"]);
  });
});

test("every style rule is anchored to one of our own classes", () => {
  for (const file of readdirSync(new URL("styles/", ROOT))) {
    const css = readFileSync(new URL(`styles/${file}`, ROOT), "utf8").replace(/\/\*[^]*?\*\//g, "");
    const topLevel = css.split("\n").filter((line) => /^[^\s}]/.test(line));
    expect(topLevel.length).toBeGreaterThan(0);
    expect(topLevel.filter((selector) => !selector.startsWith(".clinch"))).toEqual([]);
  }
});
