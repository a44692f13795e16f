import { describe, expect, test } from "vitest";
import { chatCard, effectIcons, openHud, select, target } from "../support-ui/gestures.js";
import { api, look } from "../support/fight.js";
import { cardText, liveButtons, loadDice, move, press, says, sit, tokensByName } from "./support.js";

describe.each([
  [13, "ose"],
  [14, "dnd5e"],
])("the tavern on v%i with %s", (core, system) => {
  const seats = sit({ core, system, sample: true, popUps: true });

  async function engage(page, mine, foe) {
    await select(page, mine);
    await target(page, foe);
    await (await openHud(page, mine)).getByRole("button", { name: "Grapple or brawl" }).click();
    return page.locator("#clinch-start");
  }

  test("a player grapples the ogre and throws it from the card, while the others watch", async () => {
    const { gm, alice, bob } = seats;
    const { Ogre } = await tokensByName(gm);
    const before = await look(gm, Ogre);
    expect(await cardText(gm)).toContain("select a token, target a foe");
    expect(await bob.locator("#chat .clinch-welcome").count()).toBe(0);

    await loadDice(gm, [18, 20], [6, 6], [18, 20], [6, 6], [19, 20], [2, 4], [3, 4]);
    await (await engage(alice, "Brenna", "Ogre")).locator("button[value=grapple]").click();
    for (const page of [gm, alice, bob])
      await expect.poll(() => effectIcons(page, "Ogre")).toEqual(["Held (9 CP)"]);
    await says(move(chatCard(alice), "dear"), /Not yet: Throw/);

    await press(move(chatCard(alice), "grapple"));
    await expect.poll(() => cardText(bob)).toContain("Ogre is Restrained (18 CP)");
    expect(await liveButtons(chatCard(bob)).count()).toBe(0);

    await press(move(chatCard(alice), "throw"));
    await expect.poll(() => cardText(bob)).toContain("Ogre is stunned (turns: 3)");
    await seats.table.idle();
    expect((await look(bob, Ogre)).hp).toBe(before.hp - 5);
    expect((await api(bob).status(Ogre)).conditions).toEqual(["prone", "stunned"]);
  });

  test("a player starts a brawl and spends its points on one growing card", async () => {
    const { gm, alice, bob } = seats;
    const { Orc, Tobin } = await tokensByName(gm);
    await loadDice(gm, [1, 20], [20, 20], [1, 20]);
    await (await engage(bob, "Tobin", "Orc")).locator("button[value=brawl]").click();
    await expect.poll(() => cardText(alice)).toMatch(/Tobin wins \d+ BP/);
    await seats.table.idle();
    const { points } = (await api(gm).status(Tobin)).brawl;
    const messages = await gm.evaluate(() => game.messages.size);
    await expect.poll(() => cardText(alice)).toContain("Disarm 5");
    expect(await liveButtons(chatCard(alice)).count()).toBe(0);

    await press(move(chatCard(bob), "lock"));
    await press(move(chatCard(bob), "neck"));
    await expect.poll(() => cardText(gm)).toContain(`${points - 8} BP left`);
    await chatCard(bob).locator("[aria-busy]").waitFor({ state: "detached" });
    await chatCard(bob).getByRole("button", { name: "Pummel: options" }).click();
    await chatCard(bob).getByLabel("Brawl Points").fill(" 2 ");
    await bob.keyboard.press("Enter");
    await expect.poll(() => cardText(alice)).toContain("Orc takes 2 nonlethal");

    await seats.table.idle();
    expect(await api(alice).status(Orc)).toMatchObject({ nonlethal: 2, conditions: ["suffocating"] });
    expect(await gm.evaluate(() => game.messages.size)).toBe(messages);
    expect(
      await alice.evaluate(() => game.messages.contents.at(-1).rolls.map((roll) => roll instanceof Roll)),
    ).toEqual([true, true, true]);
  });
});
