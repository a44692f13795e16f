/** Selecting, targeting and dragging tokens. */

export function onMap({ id }) {
  return `#board .token[data-token-id="${id.split(".").at(-1)}"]`;
}

export function names(creatures) {
  return creatures.map(({ key }) => key).join(" and ");
}

function isExactly(ids, creatures) {
  return ids.join() === creatures.map(({ id }) => id).join();
}

/** A swallowed or pushed token may lie under another, so choosing it is staged. Returns whether it was. */
async function chooseIfCovered(seat, creatures, how) {
  const seen = await Promise.all(creatures.map((creature) => seat.canSee(onMap(creature))));
  if (seen.every(Boolean)) return false;
  await seat.page.evaluate(
    ([ids, how]) =>
      ids.forEach((id, index) => {
        const [{ object }, options] = [fromUuidSync(id), { releaseOthers: !index }];
        if (how === "select") object.control(options);
        else object.setTarget(true, options);
      }),
    [creatures.map(({ id }) => id), how],
  );
  return true;
}

export async function select(seat, creatures) {
  if (isExactly(seat.screen.selected, creatures) || (await chooseIfCovered(seat, creatures, "select")))
    return;
  await seat.click(onMap(creatures[0]));
  for (const creature of creatures.slice(1)) await seat.shiftClick(onMap(creature));
}

/** T is a toggle, so the first is pressed twice if it is a target already. */
export async function target(seat, creatures) {
  if (isExactly(seat.screen.targeted, creatures) || (await chooseIfCovered(seat, creatures, "target")))
    return;
  for (const [index, creature] of creatures.entries()) {
    if (index === 0) await seat.leaveFields();
    await seat.hover(onMap(creature));
    if (index === 0 && seat.screen.targeted.includes(creature.id)) await seat.key("KeyT");
    await seat.key(index ? "Shift+KeyT" : "KeyT");
  }
}

export async function faceOff(evening, seat, creature, other) {
  evening.note(`${seat.name} selects ${creature.key}, and targets ${other.key}`);
  await select(seat, [creature]);
  await target(seat, [other]);
}

/** Drags a creature's centre to a point of the scene. */
export async function moveTo(evening, seat, creature, point) {
  const onScreen = await seat.page.evaluate((point) => canvas.clientCoordinatesFromCanvas(point), point);
  if (seat.screen.selected.length > 1) await select(seat, [creature]);
  await seat.drag(onMap(creature), () => onScreen);
  await awaitUpkeep(evening);
}

/** The referee waits a moment for other tokens before it answers a move, and nothing is on its way meanwhile. */
export async function awaitUpkeep(evening) {
  await evening.table.idle();
  await evening.seats[0].page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
}
