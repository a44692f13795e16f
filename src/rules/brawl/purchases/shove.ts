import type { Purchase } from "../purchase";

export const shove: Purchase = {
  untargeted: true,
  removes: "creature",
  price: (ring) => ring.rules.prices.shove,
  play: (bout, { creature }) => bout.tell("shove", { creature }),
};
