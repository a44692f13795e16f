/** The states in which the checks have something to bite on. A run that reaches none of them proves nothing. */

const someAction = (test) => (evening) => evening.truth.actionsSince(evening.turn.truth).some(test);
const someFact = (key) => someAction(({ facts }) => facts.some((fact) => fact.key === key));
const somePress = (test) => (evening) => evening.turn.presses.some(test);
const hasChanged = ({ truth, turn }) => truth.actions.length > turn.truth.actions.length;
const isFighting = ({ holds, brawls }) => holds.length + brawls.length > 0;

function leftAlone(test) {
  return (evening) =>
    hasChanged(evening) && evening.seats.some((seat) => !evening.turn.actors.has(seat) && test(seat));
}

export const HOLDS_TWO = "a move by a creature that holds two";
export const MAP_AGAIN = "a backdrop made a map again";
export const RULING_LEFT = "a ruling left filled in while another acts";
export const ENTER_BESIDE_OTHERS = "Enter in the start dialog, with Seize or a prisoner's move on show";

export const LANDMARKS = {
  [HOLDS_TWO]: ({ turn }) =>
    turn.presses.some(
      ({ control, wrote, truth }) => wrote && truth.holdsTwo(control.data.path?.split(" ")[0]),
    ),
  "holds and a brawl at once": ({ truth }) => truth.holds.length > 1 && truth.brawls.length > 0,
  "a dogpile": ({ truth }) => truth.brawls.some(({ brawlers }) => brawlers.length > 2),
  "a hidden creature in a fight": ({ truth }) =>
    truth.creatures.some(({ id, hidden }) => hidden && truth.fightsOf(id).length),
  "a private roll": someAction(({ viewers, facts }) => viewers && facts.some(({ roll }) => roll)),
  "a tier line": someFact("tier"),
  "a damage line": someFact("damage"),
  "a nonlethal line": someFact("nonlethal"),
  "a tap-out": someFact("tapsOut"),
  "a brawl's end": someFact("brawlOver"),
  "a switch on offer": ({ seats }) =>
    seats.some(({ screen }) => screen.controls.some(({ kind }) => kind === "switchCounter")),
  "an undo": ({ truth, turn }) => truth.hasUndoneSince(turn.truth),
  "a fight in combat": ({ truth }) => isFighting(truth) && truth.combat?.round > 0,
  "a combat's end in mid-fight": ({ truth, turn }) =>
    isFighting(turn.truth) && turn.truth.combat && !truth.combat,
  "a reload in mid-fight": ({ truth, story }) => isFighting(truth) && story.at(-1).endsWith("reloads"),
  "a form left filled in while another acts": leftAlone(({ screen, typed }) =>
    screen.controls.some(({ key, drawer }) => drawer && typed.has(key)),
  ),
  "the mouse left down while another acts": leftAlone(({ holding }) => holding),
  "a seizure": someFact("seize"),
  "a squeeze": someFact("squeezes"),
  "a swallow": someFact("swallow"),
  "a restraint": someFact("restrained"),
  "a try at a restraint": someFact("tearsAt"),
  "a tying up": someFact("tieUp"),
  "an untying": someFact("untie"),
  "a carrying": someFact("carry"),
  "a roll with advantage or disadvantage": (evening) =>
    someFact("advantage")(evening) || someFact("disadvantage")(evening),
  "the GM's creatures played at one press": someAction(({ name }) => name === "playFor"),
  "a crowd's card": ({ truth }) => [...truth.cards.values()].some(({ kind }) => kind === "crowd"),
  "a player's standing": ({ seats }) => seats.some(({ screen }) => screen.standings.length),
  "two presses at once": ({ turn }) => turn.actors.size > 1,
  [ENTER_BESIDE_OTHERS]: ({ turn }) =>
    turn.enters.some(
      ({ button, before }) =>
        button?.kind === "grapple" &&
        before.controls.some(
          ({ place, kind }) => place === "start" && ["seize", "tieUp", "carry"].includes(kind),
        ),
    ),
  "Enter in a move's form": ({ turn }) => turn.enters.some(({ field }) => field.drawer),
  "a double click on a move": ({ turn }) => turn.secondClicks.some(({ control }) => control.data.move),
  "a double click on a listed name": ({ turn }) =>
    turn.secondClicks.some(({ control }) => control.kind === "listed"),
  "a token moved while another user aims": ({ seats, truth, turn }) =>
    seats.some(({ screen }) => screen.aim) &&
    turn.truth.creatures.some(({ id, centre }) => !truth.isAt(id, centre)),
  "a save rolled by its player": ({ turn }) =>
    turn.presses.some(({ seat, control, wrote }) => control.kind === "save" && !seat.isGm && wrote),
  "an aimed throw": somePress(
    ({ control, origin, wrote }) => control.kind === "aim" && origin.control.kind === "hurl" && wrote,
  ),
  "an aimed stunt": someFact("stuntAim"),
  "a stunt withdrawn or refused": (evening) =>
    someFact("stuntWithdrawn")(evening) || someFact("stuntRefused")(evening),
  "a mistyped ruling": somePress(({ control, wrote }) => control.kind === "ruleStunt" && !wrote),
  [RULING_LEFT]: leftAlone(({ screen, typed }) =>
    screen.controls.some(({ key, stunt }) => stunt && typed.has(key)),
  ),
  "a stunt allowed": someFact("stuntAllowed"),
  "a stunt kept": someFact("kept"),
  "a house move bought": someFact("houseMove"),
  "a step answered with Drag": somePress(({ control }) => control.kind === "stepDrag"),
  "a fall": someFact("fall"),
  "a move on a backdrop": (evening) => evening.turn.truth.isBackdrop && hasChanged(evening),
  [MAP_AGAIN]: ({ truth, turn }) => turn.truth.isBackdrop && !truth.isBackdrop,
};

const A_WINNER = ["startAtOnce", "setPoints"];

/** For each landmark that chance alone may miss, the steps and the cards' buttons that lead to it, in order. */
export const LEADS = {
  [HOLDS_TWO]: ["setControl", "moveWithTwoHolds"],
  "holds and a brawl at once": ["gangUp", "startAtOnce"],
  "a dogpile": ["startByDialog"],
  "a hidden creature in a fight": ["gangUp"],
  "a private roll": ["changeRollMode"],
  "a damage line": ["injure"],
  "a nonlethal line": [...A_WINNER, "pummel"],
  "a tap-out": ["surrender"],
  "a brawl's end": [...A_WINNER, "shove", "takeAim"],
  "a switch on offer": ["grabBack", "breakFree"],
  "an undo": ["undo"],
  "a fight in combat": ["playRound"],
  "a combat's end in mid-fight": ["playRound", "endCombat"],
  "a reload in mid-fight": ["reload"],
  "a form left filled in while another acts": ["setControl", "fillForm"],
  "the mouse left down while another acts": ["holdDown"],
  "a seizure": ["seize"],
  "a squeeze": ["seize", "playRound"],
  "a swallow": ["overpower", "swallow"],
  "a double click on a move": ["pressOffer"],
  "a restraint": ["restrain"],
  "a try at a restraint": ["restrain", "strain"],
  "a tying up": ["overpower", "seeToPrisoner"],
  "an untying": ["overpower", "seeToPrisoner"],
  "a carrying": ["overpower", "seeToPrisoner"],
  "a roll with advantage or disadvantage": ["rollWithEdge"],
  "the GM's creatures played at one press": ["playRound"],
  "a crowd's card": ["gangUp"],
  "two presses at once": ["pressAtOnce"],
  [ENTER_BESIDE_OTHERS]: ["seize"],
  "Enter in a move's form": ["fillForm", "sendForm"],
  "a double click on a listed name": ["startByList"],
  "a token moved while another user aims": [...A_WINNER, "takeAim", "crossAim"],
  "a save rolled by its player": [...A_WINNER, "finish", "rollSave"],
  "an aimed throw": [...A_WINNER, "takeAim"],
  "an aimed stunt": ["askOnCard"],
  "a stunt withdrawn or refused": ["askOnCard", "refuse", "withdraw"],
  "a mistyped ruling": ["askOnCard", "rule"],
  [RULING_LEFT]: ["askOnCard", "rule"],
  "a stunt allowed": ["askOnCard", "rule"],
  "a stunt kept": ["askOnCard", "rule"],
  "a house move bought": ["setControl", "buyHouseMove"],
  "a step answered with Drag": ["setControl", "lift"],
  "a fall": ["setControl", "lift", "letFall"],
  "a move on a backdrop": ["tickBackdrop"],
  [MAP_AGAIN]: ["tickBackdrop", "untickBackdrop"],
};

/** The choices within a step that a landmark needs. */
const LIKED = {
  "holds and a brawl at once": ["brawl"],
  "a dogpile": ["brawl", "join", "joinWith"],
  "a nonlethal line": ["brawl"],
  "a brawl's end": ["brawl"],
  "a tying up": ["tieUp"],
  "an untying": ["tieUp", "untie"],
  "a carrying": ["carry"],
  "a token moved while another user aims": ["brawl"],
  "a save rolled by its player": ["brawl"],
  "an aimed throw": ["brawl"],
  "an aimed stunt": ["stuntAimed"],
  "a step answered with Drag": ["stepDrag"],
  "a fall": ["stepDrag"],
};

export function isLikedForAny(choice, landmarks) {
  return [...landmarks].some((name) => LIKED[name]?.includes(choice));
}

export function landmarksIn(evening) {
  return Object.keys(LANDMARKS).filter((name) => LANDMARKS[name](evening));
}
