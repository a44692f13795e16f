import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { axeViolations, chatCard, pressKey, select, target, tokenOnMap } from "../support-ui/gestures.js";
import { api, brawlWith, done, FIGHTER, look, OGRE, setSetting, stage, THIEF } from "../support/fight.js";
import { CHAIR, houseMove, storeMoves } from "../support/house-moves.js";
import { button, loadDice, move, openMenu, press, says, sit, words } from "./support.js";

const openEditor = (gm) => openMenu(gm, "houseRules", "#clinch-house-rules");
const newestCard = (page) => page.locator("#chat [data-message-id]:has(.clinch)").last();
const row = (editor, name) => editor.getByRole("group", { name, exact: true });

async function save(editor) {
  await button(editor, "Save").click();
  await editor.waitFor({ state: "detached" });
}

async function importFile(editor, content) {
  const chosen = editor.page().waitForEvent("filechooser");
  await button(editor, "Import").click();
  const buffer = Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
  await (await chosen).setFiles({ name: "moves.json", mimeType: "application/json", buffer });
  return editor.getByRole("status");
}

describe("house moves", () => {
  const seats = sit({ core: 14, system: "ose" }, ["gm", "alice"]);
  const cast = { fighter: FIGHTER, ogre: OGRE, thief: { ...THIEF, at: [6, 6] } };

  test("the GM keeps a stunt with one more click, and next week another player buys it with one", async () => {
    const { table, gm, alice } = seats;
    const { fighter, ogre, thief } = await stage(gm, cast);
    const bob = await table.join("bob", { screen: false });
    await brawlWith(gm, [thief, fighter], ogre, 4);
    const label = "Chair <b>[[1d6]]";
    await done(api(bob).stunt(thief, ogre, { text: label, offer: 4 }));
    await table.leave(bob);
    const ruling = newestCard(gm);
    await button(ruling, "Smash").click();
    await ruling.getByLabel("Keep as a house move").click();
    expect(await ruling.getByLabel("Name, which all players will see").inputValue()).toBe(label);
    await press(move(ruling, "ruleStunt"));
    await says(newestCard(alice), `Kept as the house move “${label}”`);

    await done(api(gm).gm.clearAll());
    await table.restart();
    const { hp } = await look(gm, ogre);
    await brawlWith(gm, fighter, ogre, 5);
    await loadDice(gm, [5, 6]);
    const [{ id }] = await api(alice).houseMoves();
    const card = newestCard(alice);
    await says(move(card, id), /Chair <b>\[\[1d6\]\] 1d6 damage 4 BP/);
    await press(move(card, id));
    await says(card, `Fighter uses “${label}” on Ogre`);
    await table.idle();
    expect((await look(gm, ogre)).hp).toBe(hp - 5);
    expect((await api(gm).status(fighter)).brawl.points).toBe(1);

    const editor = await openEditor(gm);
    await editor.getByRole("button", { name: `Delete ${label}` }).click();
    await save(editor);
    await expect
      .poll(() => card.locator(`[data-move="${id}"], [data-move=dear]:has-text("Chair")`).count())
      .toBe(0);
    await says(card, `Fighter uses “${label}” on Ogre`);
    await done(api(gm).gm.undo());
    expect((await look(gm, ogre)).hp).toBe(hp);
  });

  test("many moves take three rows and a drawer, on each kind of card, and none while stunts are off", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre, thief } = await stage(gm, cast);
    const prices = [1, 2, 3, 4, 5, 30];
    const bp = prices.map((price, index) => houseMove(index, { price }));
    const cp = prices.map((price, index) => houseMove(10 + index, { price, unit: "cp", attack: true }));
    await storeMoves(gm, [...bp, ...cp]);
    const rows = (card) =>
      expect.poll(() => card.locator("[data-move^=move] .clinch-label").allTextContents());

    const theirs = chatCard(alice, (await brawlWith(gm, ogre, thief, 6)).messageId);
    await says(theirs, /Move 2 3 · Move 3 4 · Move 4 5 · Shove 0 · More house moves \(3\)/);
    await done(api(gm).gm.clearAll());

    await brawlWith(gm, fighter, ogre, 6);
    await rows(newestCard(alice)).toEqual(["Move 2", "Move 3", "Move 4"]);
    await press(move(newestCard(alice), "houseMoves"));
    await says(move(newestCard(alice), bp[5].id), "Costs 30");
    await press(move(newestCard(alice), bp[0].id));
    await says(newestCard(alice), "Fighter uses “Move 0” on Ogre");
    await done(api(gm).gm.clearAll());

    const hold = chatCard(alice, (await done(api(gm).grapple(fighter, ogre, { dice: [19, 3] }))).messageId);
    await rows(hold).toEqual(["Move 11", "Move 12", "Move 13"]);
    await setSetting(gm, "stunts", false);
    await rows(hold).toEqual([]);
    expect(await words(hold)).not.toContain("house");
    expect(await words(await openEditor(gm))).not.toContain("House moves");
    await setSetting(gm, "stunts", true);
    await loadDice(gm, [19, 20]);
    await press(move(hold, cp[2].id));
    await says(newestCard(alice), "Fighter uses “Move 12” on Ogre");
    await expect.poll(async () => (await api(gm).status(ogre)).control.total).toBe(1);
  });

  test("a free move needs no hold: a bystander has it in the start dialog, and aims it from the card", async () => {
    const { table, gm, alice } = seats;
    const { ogre, thief } = await stage(gm, cast);
    const haul = houseMove(1, {
      label: "Haul off",
      unit: "cp",
      price: 0,
      effects: { frees: true, push: 10 },
    });
    await storeMoves(gm, [haul]);
    const { messageId } = await done(api(gm).grapple(ogre, thief, { dice: [19, 4] }));
    const before = await look(gm, ogre);
    await select(alice, "Fighter");
    await target(alice, "Ogre");
    await press(move(chatCard(alice, messageId), haul.id));
    await alice.locator("#clinch-aim:focus").waitFor();
    const { x, y, width, height } = await (await tokenOnMap(alice, "Ogre")).boundingBox();
    await alice.mouse.click(x + width / 2, y - 2.5 * height);
    await expect.poll(async () => (await look(gm, ogre)).y).toBe(before.y - 200);
    await table.idle();
    expect((await api(gm).status(thief)).control.total).toBe(0);

    await done(api(gm).gm.undo());
    await pressKey(alice, "KeyG");
    await button(alice.locator("#clinch-start"), "Haul off").click();
    await expect.poll(async () => (await look(gm, ogre)).x).toBe(before.x + 200);
  });

  test("the editor names a bad move, loses nothing typed, and keeps what another GM has kept meanwhile", async () => {
    const { gm } = seats;
    const other = houseMove(1);
    const damaged = houseMove(2, { unit: "xp" });
    await storeMoves(gm, [CHAIR, other, damaged]);
    const editor = await openEditor(gm);
    const alert = editor.getByRole("alert");
    await button(editor, "Chair smash").click();
    await row(editor, "Chair smash").getByLabel("Damage").fill("1dx");
    await row(editor, "Chair smash").getByLabel("Price").fill("1,5");
    await button(editor, "Add a house move").click();
    await row(editor, "…").locator("input:focus").fill(" move  1");
    await button(editor, "Save").click();
    await says(alert, "Move 1 (Chair smash): “Price” must be a whole number from 0 to 10000, not 1.5");
    await row(editor, "Chair smash").getByLabel("Price").fill(" 5");
    await says(alert, "Move 1 (Chair smash): “1dx” is not a dice formula");
    await row(editor, "Chair smash").getByLabel("Damage").fill("D8 + 1");
    await says(alert, "Move 3 (move 1): Another house move has this name");
    await button(editor, "Save").click();
    await row(editor, "move 1").getByLabel("Paid in").selectOption("cp");
    await alert.waitFor({ state: "hidden" });
    expect(await axeViolations(editor)).toEqual([]);

    await storeMoves(gm, [{ ...CHAIR, attack: true }, other, damaged, houseMove(3)]);
    await row(editor, "Move 3").waitFor();
    await editor.getByLabel("cannot read").click();
    await save(editor);
    expect((await gm.evaluate(() => game.settings.get("clinch", "houseMoves"))).moves).toEqual([
      { ...CHAIR, price: 5, attack: true, effects: { damage: "1d8 + 1", prone: true } },
      other,
      houseMove(3),
      { id: expect.any(String), label: "move 1", unit: "cp", price: 1, attack: false, effects: {} },
    ]);
  });

  test("an export imports whole and only once, and a bad file or move is named with its cause", async () => {
    const { gm } = seats;
    const moves = [
      CHAIR,
      houseMove(1, { label: "Coup de tête", unit: "cp", effects: { stun: 1, status: "blind" } }),
    ];
    await storeMoves(gm, moves);
    const editor = await openEditor(gm);
    const download = gm.waitForEvent("download");
    await button(editor, "Export").click();
    const file = await readFile(await (await download).path());
    await storeMoves(gm, []);

    const report = await importFile(editor, file);
    await says(report, "Already listed: 0. Added, and not saved yet: 2");
    await says(await importFile(editor, file), "Already listed: 2. Added, and not saved yet: 0");
    await says(await importFile(editor, file.subarray(0, 50)), "“moves.json” is not a JSON file");
    await says(await importFile(editor, Buffer.from(String(file), "latin1")), "Save the file as UTF-8");
    await says(await importFile(editor, { name: "An actor" }), "has no list of house moves");
    await says(await importFile(editor, Buffer.from(String(file).padEnd(1_000_001))), "is over 1 MB");
    await says(await importFile(editor, Array(51).fill(CHAIR)), "has 51 moves");
    await importFile(editor, [
      { label: "Dice", unit: "bp", price: 1, effects: { damage: "lots" } },
      { label: "Dear", unit: "bp", price: -2 },
      { label: "Typo", unit: "bp", price: 1, effects: { porne: true } },
      {
        id: CHAIR.id,
        label: "Hex",
        unit: "CP",
        price: "2",
        effects: { status: "hexed", stun: "1", push: null },
      },
    ]);
    await says(
      report,
      /\(Dice\): “lots” is not a dice.*\(Dear\): “Price”.*-2.*\(Typo\): A house move has no field “porne”/,
    );
    const retyped = { v: "1", moves: [{ ...moves[1], effects: { stun: "1", status: " BLIND " } }] };
    await says(await importFile(editor, retyped), "Already listed: 1");
    await button(editor, "Save").click();
    await says(editor.getByRole("alert"), "Move 3 (Hex): This game system has no status “hexed”");
    await row(editor, "Hex").getByLabel("Status").selectOption("");
    await save(editor);
    const hex = { label: "Hex", unit: "cp", price: 2, attack: true, effects: { stun: 1 } };
    expect(await api(gm).houseMoves()).toEqual([
      ...moves,
      { ...hex, id: expect.not.stringMatching(CHAIR.id) },
    ]);
  });
});
