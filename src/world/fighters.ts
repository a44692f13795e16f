import { storedBrawls } from "./brawl-store";
import { actorAt, bodyAt, keyOf } from "./documents";
import { readMarks } from "./marks/flag";
import { markedKeys } from "./roster";

/** Every token or body that a fight names. It reads only the roster and the scenes' flags. */
export function fighters(): string[] {
  const marked = markedKeys();
  const holds = marked.flatMap((key) => {
    const actor = bodyAt(key);
    return actor ? readMarks(actor).marks.holds : [];
  });
  const brawlers = game.scenes.contents.flatMap((scene) =>
    storedBrawls(scene).flatMap((brawl) => brawl.brawlers),
  );
  return [
    ...marked,
    ...holds.flatMap(({ holder, target }) => [holder, target]),
    ...brawlers.map(({ id }) => id),
  ];
}

/** The fighters that a change to this actor concerns: its own tokens, and those based on it. */
export function fightersOf(actor: Actor.Implementation): string[] {
  const key = keyOf(actor);
  return fighters().filter((id) => {
    const other = actorAt(id);
    return other && (keyOf(other) === key || other.token?.baseActor?.uuid === key);
  });
}
