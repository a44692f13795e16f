/** Which of the buttons on the cards and in Fights a user presses, and what the steps' weights share. */

/** How much a user wants each kind of button, where it is not 2. What ends a fight is rare, so that fights last. */
const APPETITE = {
  acceptTapOut: 3,
  advantage: 0.8,
  breakFree: 4,
  carry: 4,
  clearAll: 0.1,
  clearScene: 0.15,
  confirmDeath: 6,
  dear: 0.7,
  disadvantage: 0.4,
  disarm: 4,
  draw: 4,
  end: 0.3,
  endBrawl: 0.3,
  endFights: 0.15,
  exchange: 6,
  finisher: 6,
  fold: 1.5,
  grabBack: 4,
  houseMove: 3,
  hurl: 4,
  injure: 1,
  keep: 4,
  letGo: 0.7,
  lock: 7,
  more: 2,
  nextRound: 1,
  pass: 1.5,
  pickFoe: 1,
  playFor: 12,
  profile: 0,
  pummel: 1,
  reel: 6,
  refuseStunt: 0.5,
  release: 0.2,
  restrain: 0.5,
  save: 6,
  seize: 0.5,
  shank: 3,
  shove: 0.7,
  startingPoint: 0.2,
  stunt: 0.2,
  stuntAimed: 0.2,
  swallow: 12,
  switchCounter: 6,
  tearFree: 5,
  throw: 5,
  tieUp: 4,
  untie: 4,
  withdrawStunt: 0.5,
};

export function offersTo(seat) {
  return seat.screen.controls.filter(
    ({ type, place }) => type === "button" && ["card", "fights"].includes(place),
  );
}

/** Users are drawn to a fight in which someone else has left something half done, and to a creature that holds two. */
function appetite(evening, seat, control) {
  const { kind, live, drawer, fight, message } = control;
  if (kind === "undo") return message && message === evening.truth.standing.at(-1)?.message ? 0.5 : 0.04;
  const isWatched = (other) =>
    other !== seat &&
    other.screen.controls.some(
      (each) => each.fight === fight && (each.drawer || each.key === other.holding?.key),
    );
  const draw =
    (fight && evening.seats.some(isWatched) ? 4 : 1) *
    (evening.truth.holdsTwo(control.data.path?.split(" ")[0]) ? 4 : 1);
  const usual = APPETITE[kind] ?? 2;
  return (
    usual *
    (usual > 2 ? evening.novelty(kind) : 1) *
    evening.taste(kind) *
    (live ? 1 : 0.03) *
    (drawer ? 4 : 1) *
    draw
  );
}

export function chooseOffer(evening, seat, suits = () => true) {
  return evening.chance.pick(offersTo(seat).filter(suits), (control) => appetite(evening, seat, control));
}

export function isMove({ live, data, open, kind }) {
  return (
    live &&
    data.path &&
    open === undefined &&
    !kind.startsWith("clear") &&
    !["restrain", "startingPoint"].includes(kind)
  );
}

export const canMove = (seat) => offersTo(seat).some(isMove);

export const liveKind =
  (wanted) =>
  ({ kind, live, data }) =>
    kind === wanted && live && !data.role;

export function fighters({ truth }, seat) {
  return truth.creatures.filter((each) => seat.owns(each) && truth.fightsOf(each.id).length);
}

export const anyFight = (evening, seat) => fighters(evening, seat).length > 0;

export const forGm = (weigh) => (evening, seat) => seat.isGm && weigh(evening, seat);
