import { afterAll, afterEach, beforeAll, describe, expect, inject } from "vitest";
import { openTable } from "../support/table.js";
import { installArena } from "../systems/arena.js";

/** Declares a suite for each installed system, on each core that it is for. `define` gets the world, and its seats. */
export function describeWorlds(define, includes = () => true) {
  describe.each(inject("worlds").filter(includes))("$label", (world) => {
    const seats = {
      async sit(user) {
        const page = await seats.table.join(user);
        await page.addScriptTag({ content: inject("pageScript") });
        await installArena(page);
        await seats.table.idle();
        return page;
      },
    };
    beforeAll(async () => {
      seats.table = await openTable({ systemDir: world.folder, core: world.core });
      seats.gm = await seats.sit("gm");
    });
    afterEach(() => expect([...new Set(seats.table.errors.splice(0))]).toEqual([]));
    afterAll(() => seats.table?.close());
    define(world, seats);
  });
}

/** Clinch has an adapter for the system, and the suite a probe. */
export const isKnown = (world) => world.isKnown;

/** OSE greets each newcomer with a question. */
export async function closeGreetings({ table, gm, alice, bob }) {
  await table.idle();
  for (const page of [gm, alice, bob])
    for (const close of await page.locator(".application.dialog [data-action=close]").all())
      await close.click();
}
