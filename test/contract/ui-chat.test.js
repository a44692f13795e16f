import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { chatCard, notificationCard, takeNotifications, typeInChat } from "../support-ui/gestures.js";
import { openProbeTable } from "../support-ui/probe-table.js";

describe.each([13, 14])("chat on v%i", (core) => {
  let table, gm, alice;

  beforeAll(async () => {
    table = await openProbeTable({ core });
    gm = await table.join("gm");
    alice = await table.join("alice");
  });
  afterEach(() => expect(table.errors.splice(0)).toEqual([]));
  afterAll(() => table.close());

  async function post(data, { roll = false, whisper = false } = {}) {
    const id = await gm.evaluate(
      async ([given, withRoll, toGm]) => {
        const rolls = withRoll ? [await new Roll("7").evaluate()] : [];
        return (await ChatMessage.create({ ...given, rolls, whisper: toGm ? [game.user.id] : [] })).id;
      },
      [data, roll, whisper],
    );
    await table.idle();
    return id;
  }

  const content = (card) => card.locator(".message-content").textContent();

  test("a card is drawn in the log and as a notification, and both follow updates (foundryvtt issue 13673)", async () => {
    await alice.evaluate(() => {
      Hooks.on(
        "renderChatMessageHTML",
        (message, element) => void (element.dataset.seen = element.isConnected),
      );
    });
    const id = await post({ content: "First" });
    await gm.evaluate(async (id) => void (await game.messages.get(id).update({ content: "Second" })), id);
    for (const card of [chatCard(alice, id), notificationCard(alice, id)]) {
      await expect.poll(() => content(card)).toBe("Second");
      expect(await card.getAttribute("data-seen")).toBe("false");
    }
  });

  test("the sidebar is 300 px wide and light in the dark theme (foundryvtt issue 14643)", async () => {
    const card = chatCard(gm, await post({ content: "Pale" }));
    expect((await gm.locator("#sidebar").boundingBox()).width).toBe(300);
    const schemes = await card.evaluate((li) =>
      [document.body, li].map((el) => getComputedStyle(el).colorScheme),
    );
    expect(schemes).toEqual(["dark", "light"]);
  });

  test("a whisper is absent for others, but a whispered roll shows without its content (types: client/documents/chat-message)", async () => {
    const whisper = await post({ content: "Psst" }, { whisper: true });
    const roll = await post({ content: "<p>Card</p>" }, { whisper: true, roll: true });
    expect(await content(chatCard(alice, roll))).toBe("????");
    expect(await content(chatCard(gm, roll))).toBe("Card");
    expect(await chatCard(alice, whisper).count()).toBe(0);
  });

  test("drawing a card enriches rolls and links in its text nodes (types: client/applications/ux/text-editor)", async () => {
    const id = await post({ content: "Plain" });
    const content = '<p title="[[1]]">&#91;[2+3]] @UUID[Actor.missing]{Gone}</p>';
    await gm.evaluate(
      async ([id, content]) => void (await game.messages.get(id).update({ content })),
      [id, content],
    );
    const card = chatCard(alice, id);
    await expect
      .poll(() => card.locator(".inline-roll, .content-link").allTextContents())
      .toEqual(["5", "Gone"]);
    expect(await card.locator(".message-content p").getAttribute("title")).toBe("[[1]]");
  });

  test("the chatMessage hook gets text on v13 and HTML on v14, and can cancel (foundryvtt-acks-core issue 191)", async () => {
    await alice.evaluate(() => {
      Hooks.once("chatMessage", (log, text) => !(globalThis.typed = text));
    });
    await typeInChat(alice, "/hug a&b");
    expect(await alice.evaluate(() => globalThis.typed)).toBe(
      core === 13 ? "/hug a&b" : "<p>/hug a&amp;b</p>",
    );
    expect(await takeNotifications(alice)).toEqual([]);
    await typeInChat(alice, "/hug");
    expect(await takeNotifications(alice)).toEqual([
      { type: "error", text: "/hug is not a valid chat message command." },
    ]);
  });

  test("CHAT_COMMANDS exists on v14 only (types: client/applications/sidebar/tabs/chat)", async () => {
    const heard = await alice.evaluate(async () => {
      const commands = foundry.applications.sidebar.tabs.ChatLog.CHAT_COMMANDS;
      if (!commands) return "absent";
      const heard = [];
      commands.wave = { rgx: /^\/wave (.*)$/, fn: (command, match) => !heard.push(command, match[1]) };
      const posted = await ui.chat.processMessage("<p>/wave Bob</p>");
      return { heard, posted };
    });
    expect(heard).toEqual(core === 13 ? "absent" : { heard: ["wave", "Bob"], posted: undefined });
  });

  test("the mode picker sets this version's setting, which a typed roll obeys (types: client/documents/chat-message)", async () => {
    await alice.getByRole("button", { name: "Blind to GMs" }).click();
    const setting = core === 13 ? "rollMode" : "messageMode";
    expect(await alice.evaluate((key) => game.settings.get("core", key), setting)).toBe(
      core === 13 ? "blindroll" : "blind",
    );
    await typeInChat(alice, "/r 4 + 4");
    await expect.poll(() => content(chatCard(gm))).toBe("4 + 48");
    await expect.poll(() => content(chatCard(alice))).toBe("????");
  });

  test("the log holds the last hundred messages (types: CONFIG.ChatMessage.batchSize), until the GM clears it", async () => {
    await gm.evaluate(async () => {
      await ChatMessage.createDocuments(
        Array.from({ length: 110 }, (_, index) => ({ content: `Line ${index}` })),
      );
    });
    await expect.poll(() => content(chatCard(alice))).toBe("Line 109");
    expect(await alice.locator("#chat .chat-message").count()).toBe(100);
    await gm.getByRole("button", { name: "Clear chat log" }).click();
    await gm.getByRole("button", { name: "Yes" }).click();
    await expect.poll(() => alice.locator(".chat-message").count()).toBe(0);
  });
});
