// @ts-check
// Filling a pyramid or an array by picking. Ratings are by trait, and 0 is unrated.

/** @import { Rung } from "./types.js" */
/** @typedef {Record<string, number>} Ratings */
/** @typedef {{rating: number, trait: string | null}} Place */

/**
 * Every place, from the highest down, with the trait that fills it.
 * @param {Rung[]} rungs
 * @param {Ratings} ratings
 * @returns {Place[]}
 */
export const placesOf = (rungs, ratings) =>
  rungs.flatMap(({ rating, places }) => {
    const held = Object.keys(ratings).filter((trait) => ratings[trait] === rating);
    return Array.from({ length: Math.max(places, held.length) }, (_, index) => ({
      rating,
      trait: held[index] ?? null,
    }));
  });

/**
 * The ratings that change when a trait is put in a place. Whatever was there takes the trait's old rating.
 * @param {Ratings} ratings
 * @param {string} trait
 * @param {Place} place
 * @returns {Ratings}
 */
export const put = (ratings, trait, place) => ({
  ...(place.trait && { [place.trait]: ratings[trait] ?? 0 }),
  [trait]: place.rating,
});

/**
 * The ratings that change when one place is tapped after another.
 * @param {Place} first
 * @param {Place} second
 * @returns {Ratings}
 */
export const exchange = (first, second) => ({
  ...(first.trait && { [first.trait]: second.rating }),
  ...(second.trait && { [second.trait]: first.rating }),
});
