/**
 * Picks the one result that heads an action, such as Held, Thrown or Miss. The result is worked out from the lines that
 * a user is shown, so cards of every release have one, and it tells nothing that those lines keep secret.
 */

import type { LogEntry } from "../../rules/fight-state";
import type { KeyIn, LogKey } from "../../rules/phrases";
import { countAttacks, type Line } from "./dogpile";

type ResultName = KeyIn<"Result">;

export interface Result {
  name: ResultName;
  /** The creatures that the result is said of. */
  about: string[];
  data: NonNullable<LogEntry["data"]>;
  /** The line that the result was read from. */
  line: LogEntry;
  /** The result says all that its line says, so the line need not be drawn as well. */
  replacesLine?: boolean;
}

type Reader = (lines: Line[]) => Result | undefined;

function among(lines: Line[], keys: LogKey[]): Line[] {
  return lines.filter((line) => keys.some((key) => key === line.key));
}

function sumOf(lines: Line[], placeholder: string): number {
  return lines.reduce((sum, { data }) => sum + Number(data?.[placeholder] ?? 0), 0);
}

/** Makes a reader that finds a result in any of these lines, and says it of the creatures in one placeholder. */
function told(name: ResultName, placeholder: "creature" | "target", ...keys: LogKey[]): Reader {
  return (lines) => {
    const found = among(lines, keys);
    const [line] = found;
    const about = [...new Set(found.flatMap(({ who }) => who?.[placeholder] ?? []))];
    return line && { name, about, line, data: { ...line.data, amount: sumOf(found, "amount") } };
  };
}

/** Makes a reader whose result stands in for its line, if the action has only one such line. */
function inPlaceOf(name: ResultName, placeholder: "creature" | "target", key: LogKey): Reader {
  return (lines) => {
    const result = told(name, placeholder, key)(lines);
    return result && { ...result, replacesLine: among(lines, [key]).length === 1 };
  };
}

function attack(name: "hit" | "miss"): Reader {
  return (lines) => {
    const [line] = among(lines, [name]);
    return line && { name, about: line.roll ? [line.roll.by] : [], line, data: {} };
  };
}

function volley(lines: Line[]): Result | undefined {
  const line = lines.find(({ move }) => move);
  const about = [...new Set(lines.flatMap(({ move, roll }) => (move && roll ? roll.by : [])))];
  return line && { name: "volley", about, line, data: countAttacks(lines) };
}

/** The winner's points are more than the margin if a tackle backfired, or if points were carried over. */
function exchange(lines: Line[]): Result | undefined {
  const [line, ...others] = among(lines, ["wins", "tie"]);
  if (!line) return undefined;
  if (others.length) return { name: "exchanges", about: [], line, data: { count: others.length + 1 } };
  if (line.key === "tie") return { name: "tie", about: [], line, data: {} };
  const extra = sumOf(among(lines, ["tackleFails", "carried"]), "points");
  const data = { margin: sumOf([line], "points") - extra };
  return { name: "wins", about: [line.who?.creature ?? ""], line, data, replacesLine: !extra };
}

/** How firmly the first creature that the action gripped or loosed is held in the end. */
function grip(lines: Line[]): Result | undefined {
  const standings = among(lines, ["tier", "control", "free"]);
  const target = standings[0]?.who?.target ?? "";
  const line = standings.findLast(({ who }) => who?.target === target);
  if (!line) return undefined;
  const result = { about: [target], line, data: line.data ?? {} };
  if (line.key === "free") return { ...result, name: "free", replacesLine: true };
  if (among(lines, ["loosen", "frays"]).length) return { ...result, name: "loosened" };
  const data = { tier: "none", ...line.data };
  return { ...result, name: "tier", data, replacesLine: true };
}

/** The most newsworthy result comes first. */
const READERS: Reader[] = [
  inPlaceOf("turn", "creature", "turn"),
  told("finisher", "creature", "finisher", "finisherNamed"),
  volley,
  exchange,
  told("dead", "target", "dead"),
  told("dying", "target", "dying", "deathDue"),
  told("knockedOut", "target", "knockedOut", "chokedOut", "finishedOff", "unconscious"),
  told("down", "target", "down", "downBelow"),
  attack("miss"),
  told("thrown", "target", "throw", "hurls", "slams"),
  inPlaceOf("falls", "target", "fall"),
  told("swallowed", "target", "swallowed"),
  told("disarmed", "target", "disarm", "takes"),
  told("locked", "target", "lock", "lockItem"),
  told("damage", "target", "damage", "damageAdjusted", "damageAtZero"),
  told("nonlethal", "target", "nonlethal"),
  told("surrenders", "target", "acceptsTap"),
  inPlaceOf("tapsOut", "creature", "tapsOut"),
  inPlaceOf("shovesFree", "creature", "shove"),
  told("tiedUp", "target", "tieUp"),
  told("carried", "target", "carry"),
  told("dragged", "target", "dragOn", "reel"),
  told("pushed", "target", "pushes"),
  told("joins", "creature", "joins"),
  told("stuntWorks", "creature", "stuntAllowed", "houseMove"),
  told("stunt", "creature", "stunt"),
  grip,
  attack("hit"),
];

/** An action that only keeps the books, such as dropping an item or a GM's correction, has no result. */
export function resultOf(lines: Line[]): Result | undefined {
  for (const read of READERS) {
    const result = read(lines);
    if (result) return result;
  }
  return undefined;
}
