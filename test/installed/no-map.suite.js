import { beforeAll, describe, inject, test } from "vitest";
import { playEvening } from "../ui/no-map/evening.js";
import { sit } from "../ui/support.js";
import { closeGreetings, isKnown } from "./worlds.js";

describe.each(inject("worlds").filter(isKnown))("$label", ({ folder, core }) => {
  const seats = sit({ systemDir: folder, core });
  beforeAll(() => closeGreetings(seats));

  test("with no scene, two players and the GM fight five rounds against an ogre and a python", () =>
    playEvening(seats));
});
