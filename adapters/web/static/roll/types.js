// @ts-check
// The shapes of prompts and of what a tap offers. projections/core/prompts.py and taps.py describe each field.

/** @import { Command } from "../server/types.js" */

/** @typedef {{name: string, label: string, suggestion: string, required: boolean}} Blank */
/** @typedef {{label: string, sides: number, faces: number[], note: string}} Faces */

/**
 * @typedef {object} Choice
 * @property {string} id Empty for what a tap offers.
 * @property {string} label
 * @property {string} group
 * @property {{text: string} | null} price
 * @property {string} result
 * @property {string} warning
 * @property {boolean} likely
 * @property {boolean} rolls
 * @property {Blank[]} blanks
 * @property {Command} command
 */

/**
 * @typedef {object} Prompt
 * @property {string} key
 * @property {string | null} character
 * @property {string | null} character_id
 * @property {string} player
 * @property {string} title
 * @property {string} standing
 * @property {string} text
 * @property {string | null} roll
 * @property {Faces[]} dice
 * @property {{text: string, mark: string}[]} steps
 * @property {boolean} owed
 * @property {boolean} blocking
 * @property {boolean} mine
 * @property {boolean} on_sheet
 * @property {Choice[]} choices
 * @property {boolean} more
 */

/**
 * @typedef {object} Dial
 * @property {string} name
 * @property {string} label
 * @property {"one" | "many" | "number"} control
 * @property {{value: string, label: string}[]} settings
 * @property {string[]} chosen
 * @property {boolean} rare
 */

/** @typedef {{label: string, summary: string, command: Command}} Lead */

/**
 * @typedef {object} TapOffers
 * @property {Dial[]} dials
 * @property {Choice[]} choices
 * @property {string} obstacle
 * @property {boolean} advised
 * @property {Lead[]} leads
 * @property {string} note
 * @property {string} fold
 * @property {string[]} forms
 */

export {};
