/** Steps name documents in words, so that a sequence can be read, shrunk, and replayed in another process. */

/** The actions that an undo could change something for, newest first. */
export const undoable = ({ records }) =>
  records.filter(({ state, journal }) => state === "done" && journal !== "[]").reverse();

/** The ids of two statuses, in `ose` and in `dnd5e`. Paralysis incapacitates. */
export const STATUSES = { poison: ["poison", "poisoned"], paralysis: ["paralysis", "paralyzed"] };

const FINDERS = {
  token: (view, name) => view.creatures[name].uuid,
  scene: (view, name) => view.scenes[name],
  restraint: (view, name) => view.creatures[name].marks.restraints?.[0].id,
  action: (view, age) => undoable(view)[age]?.id,
  /** The newest house move of this unit. */
  house: (view, unit) => view.houseMoves.findLast((move) => move.unit === unit)?.id,
  status: (view, name) => STATUSES[name][view.system === "ose" ? 0 : 1],
  item(view, name) {
    const [owner, item] = name.split(".");
    const { items } = view.creatures[owner];
    return Object.keys(items).find((id) => items[id].name === item);
  },
};

/** Turns each "token:Hero", "item:Hero.Sword" and the like into its id. What is gone gets an id that names nothing. */
export function resolve(view, value) {
  if (Array.isArray(value)) return value.map((each) => resolve(view, each));
  if (value && typeof value === "object")
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, resolve(view, each)]));
  const [kind, name] = typeof value === "string" ? value.split(":") : [];
  return name ? (FINDERS[kind](view, name) ?? "gone") : value;
}

/** The creatures that a request names, the acting one first. */
export const namedIn = (args) =>
  Object.values(args)
    .flat()
    .flatMap((value) => (String(value).startsWith("token:") ? value.slice("token:".length) : []));
