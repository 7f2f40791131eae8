// How the server's enum constants look. The page shows no hat for a constant that is newer than it, and white for a colour.

/** @type {Record<string, string | undefined>} */
export const HAT_COLOURS = { CAP: '#5ec8ff', TOP_HAT: '#b48cff', CROWN: '#ffd45e' };

/** @type {Record<string, string | undefined>} */
export const COLOURS = { WHITE: '#ffffff', GOLD: '#ffd45e', PINK: '#ff8fc7' };

/** Turns TOP_HAT into "top hat". @param {string} constant */
export const wordsOf = (constant) => constant.toLowerCase().replaceAll('_', ' ');
