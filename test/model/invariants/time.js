/**
 * Each squeeze, timer and exchange happens once for each round of its own combat. Where a fight could have taken either
 * of two combats, the model keeps a guess for each, and drops a guess once the module has done what does not fit it.
 */
import { holdOf, isIncapacitated, partyOf } from "../observe.js";

const MOST_MADE_UP = 10;
const SQUEEZES = ["squeezes", "drains", "digests"];
export const TIMERS = ["suffocating", "dying", "stunned"];

const running = ({ combats }) => combats.filter(({ round }) => round > 0);
const combatOf = (view, id) => running(view).find((combat) => combat.id === id);

const sceneOf = ({ creatures }, names) => names.flatMap((name) => creatures[name]?.place?.scene ?? [])[0];

/**
 * The combats that have one of these creatures, or else those of their scene. With none, the GM counts. A creature or a
 * combat that is on no scene may meet any.
 */
function combatsFor(view, names) {
  const having = (names) =>
    running(view).filter(({ members }) => members.some((name) => names.includes(name)));
  const own = having(names);
  const ofParty = having(names.flatMap((name) => partyOf(view, name)));
  const ofScene = running(view).filter(({ scene }) => scene && scene === sceneOf(view, names));
  const hasTokens = names.every((name) => view.creatures[name]?.place);
  const anywhere = running(view).filter(({ scene }) => !scene || !hasTokens);
  const all = new Set([...ofParty, ...(own.length ? [] : [...ofScene, ...anywhere])]);
  return ofParty.length || ofScene.length ? [...all] : [...all, undefined];
}

/** A guess names a `combat` and the last of its rounds that has been `counted`. */
const freshGuesses = (view, names) =>
  combatsFor(view, names).map((each) => ({ combat: each?.id, counted: each?.round }));

/** Gives what each guess becomes, with the `least` and `most` rounds that this step has brought it. */
function advance(guesses, { before, after, accepted, facts, step }, names) {
  return guesses.flatMap(({ combat: id, counted }) => {
    const own = combatOf(after, id);
    const hasMoved = step.do === "changeScene" && names.some((name) => [step.who].flat().includes(name));
    const taken = freshGuesses(after, names).map((guess) => {
      const opens = guess.combat && !combatOf(before, guess.combat);
      const scene = sceneOf(before, names);
      const passes = accepted === "nextRound" && (!scene || step.args.scene === `scene:${scene}`);
      const exchanges = facts.filter(({ key }) => key === "wins" || key === "tie").length;
      const isExchange = ["exchange", "playFor"].includes(accepted);
      if (guess.combat) return { ...guess, least: 0, most: Number(Boolean(opens)), opens };
      return { ...guess, least: Number(passes), most: isExchange ? Math.max(1, exchanges) : Number(passes) };
    });
    if (!own) return taken;
    const rounds = Math.max(0, own.round - counted);
    const forced = Number(accepted === "nextRound" && (!own.scene || own.scene !== sceneOf(before, names)));
    const kept = { combat: id, counted: Math.max(counted, own.round), least: rounds, most: rounds + forced };
    return hasMoved ? [kept, ...taken] : [kept];
  });
}

/** After an undo a fight may have any count that it has ever had. */
function guessesAfterUndo(view, names, highest) {
  const earlier = running(view).flatMap(({ id, round }) =>
    Array.from({ length: highest.get(id) - round + 1 }, (_, more) => ({ combat: id, counted: round + more })),
  );
  return [...freshGuesses(view, names), ...earlier];
}

const distinct = (guesses) => [
  ...new Map(guesses.map((guess) => [`${guess.combat} ${guess.counted}`, guess])).values(),
];
const expected = (guesses) => [...new Set(guesses.flatMap(({ least, most }) => [least, most]))].join(" or ");

function squeezesOf(view) {
  return view.holds.filter(({ holder, target, kind }) => {
    const { profile } = view.creatures[holder] ?? {};
    const dice = kind === "swallowed" ? profile?.swallow : kind !== "carried" && profile?.squeeze;
    return view.grips && dice && !view.creatures[target].marks.dead;
  });
}

class Clocks {
  /** By fight, its guesses. */
  #guesses = new Map();
  /** By combat, the highest round that it has reached. */
  #highest = new Map();
  #next;

  begin({ after }) {
    for (const { id, round } of after.combats)
      this.#highest.set(id, Math.max(round, this.#highest.get(id) ?? 0));
    this.#guesses = this.#next ?? this.#guesses;
    this.#next = new Map();
  }

  /** Each of the `groups` is a list of creatures whose combat the new fight or timer may take. */
  start(key, { after, goesBack, wasDisturbed }, ...groups) {
    const isUnsure = goesBack || wasDisturbed;
    const guessesFor = (names) =>
      isUnsure ? guessesAfterUndo(after, names, this.#highest) : freshGuesses(after, names);
    this.keep(key, groups.flatMap(guessesFor));
  }

  /** The guesses for a fight that was there before this step, advanced by it. */
  advanced(key, change, names) {
    const guesses = this.#guesses.get(key);
    return guesses && !change.goesBack ? advance(guesses, change, names) : undefined;
  }

  keep(key, guesses) {
    this.#next.set(key, distinct(guesses));
  }
}

function* squeezes(change, clocks) {
  const { before, after, facts, run, step, goesBack } = change;
  const { nameOf } = run.observer;
  const dealt = facts
    .filter(({ key }) => SQUEEZES.includes(key))
    .map(({ who }) => `${nameOf(who.creature)} ${nameOf(who.target)}`);
  const [was, is] = [before, after].map((view) =>
    squeezesOf(view).map(({ holder, target }) => `${holder} ${target}`),
  );

  for (const key of new Set([...was, ...is, ...dealt])) {
    const names = key.split(" ");
    const count = dealt.filter((each) => each === key).length;
    const guesses = was.includes(key) && clocks.advanced(key, change, names);
    const hasChanged = holdOf(before, ...names)?.kind !== holdOf(after, ...names)?.kind;
    if (!guesses) {
      if (count && !goesBack && step.move !== "playFor")
        yield ["one squeeze a round", `${key}: ${count} from nowhere.`];
      if (is.includes(key)) clocks.start(key, change, names);
      continue;
    }
    // A hold that ends, or whose holder falls, may stop short of its due.
    const lasts = is.includes(key) && !hasChanged;
    const fitting = guesses.filter(
      ({ least, most, opens }) =>
        count <= Math.min(most, MOST_MADE_UP) &&
        (!lasts || count >= Math.min(opens ? most : least, MOST_MADE_UP)),
    );
    if (!fitting.length)
      yield ["one squeeze a round", `${key}: ${count}, where ${expected(guesses)} were due.`];
    const isParted = !is.includes(key) && facts.some((fact) => fact.key === "outOfReach");
    const isDown = names.some((name) => isIncapacitated(after.creatures[name]));
    if (count && step.do === "switchOff" && isParted && !isDown && was.length === 1)
      yield ["no squeeze from afar", `${key}: ${count}, after they were parted.`];
    // A hold that becomes another kind may take its combat afresh.
    if (is.includes(key))
      clocks.keep(key, hasChanged ? [...fitting, ...freshGuesses(after, names)] : fitting);
  }
}

function* timers(change, clocks) {
  const { before, after, accepted, step } = change;
  const passesTime = ["nextRound", "exchange", "playFor"].includes(accepted);
  for (const { name, marks } of after.present) {
    for (const kind of TIMERS.filter((each) => marks[each]?.rounds)) {
      const [key, was, is] = [`${name} ${kind}`, before.creatures[name].marks[kind], marks[kind]];
      const isSet =
        accepted && (!passesTime || accepted === "playFor") && JSON.stringify(was) !== JSON.stringify(is);
      const guesses = was && !isSet && clocks.advanced(key, change, [name]);
      if (!guesses) {
        // A timer may take the combat of the fight that its victim has just left, as after a finisher.
        clocks.start(key, change, [name], [name, ...partyOf(before, name)]);
        continue;
      }
      const count = was.rounds - is.rounds;
      // A stun counts its victim's turns, each of which may end before its round does, or be lost to a reroll.
      const movesTurn =
        kind === "stunned" &&
        ["turn", "round", "reroll", "switchOff", "deleteToken", "changeScene"].includes(step.do);
      const play = Number(movesTurn);
      const fitting = guesses.filter(
        ({ least, most }) => count >= Math.max(0, least - play) && count <= most + play,
      );
      if (!fitting.length)
        yield ["timers count once a round", `${key} lost ${count}, where ${expected(guesses)} were due.`];
      clocks.keep(key, fitting);
    }
  }
}

/** Whether the referee would roll this exchange now. A hook stops it once the rules have allowed it. */
function wouldExchange({ run }, uuid) {
  return run.sitting.tabs.gm.evaluate(async (uuid) => {
    let allowed = false;
    const hook = Hooks.on("clinch.preAction", () => !(allowed = true));
    await game.modules.get("clinch").api.exchange(uuid);
    Hooks.off("clinch.preAction", hook);
    return allowed;
  }, uuid);
}

/** `rolled` has, for each brawl and combat, the rounds that have had their exchange. */
async function* exchanges(change, clocks, rolled) {
  const { before, after, step, goesBack } = change;
  for (const { id, brawlers, exchanges: total, points } of after.brawls) {
    const names = brawlers.map(({ name }) => name);
    const old = before.brawls.find((brawl) => brawl.id === id);
    let guesses = old && clocks.advanced(id, change, names);
    if (goesBack || change.wasDisturbed) rolled.set(id, { unsure: true, rounds: new Set() });
    else if (!rolled.has(id)) rolled.set(id, { rounds: new Set() });
    const { rounds, unsure } = rolled.get(id);
    const now = ({ combat }) => combat && `${combat} ${combatOf(after, combat).round}`;

    const count = goesBack ? 0 : total - (old?.exchanges ?? 0);
    if (count && guesses && !step.args?.force) {
      guesses = guesses.filter((guess) => !guess.combat || (count === 1 && !rounds.has(now(guess))));
      if (!guesses.length) yield ["one exchange a round", `${names} had a second.`];
    }
    if (count) for (const guess of guesses ?? freshGuesses(after, names)) rounds.add(now(guess));

    // A round that is later than any in which it rolled owes it an exchange, however the tracker got there.
    const isOwed = ({ combat }) => {
      const [from, to] = [before, after].map((view) => combatOf(view, combat)?.round);
      const later = [...rounds].some((each) => each?.startsWith(combat) && Number(each.split(" ")[1]) >= to);
      return to > from && !later;
    };
    if (
      guesses?.some(isOwed) &&
      !unsure &&
      (points || !(await wouldExchange(change, after.creatures[names[0]].uuid)))
    ) {
      guesses = guesses.filter((guess) => !isOwed(guess));
      if (!guesses.length) yield ["each round brings an exchange", `${names} cannot roll.`];
    }
    if (guesses) clocks.keep(id, guesses);
    else clocks.start(id, change, names);
  }
}

export function time() {
  const [clocks, rolled] = [new Clocks(), new Map()];
  return async function* (change) {
    clocks.begin(change);
    yield* squeezes(change, clocks);
    yield* timers(change, clocks);
    yield* exchanges(change, clocks, rolled);
  };
}
