/** @import { Shape } from '../src/index.js' */

import { describe } from './describe.js';
import { element, setText } from './dom.js';

const SHORT_LENGTH = 600;
/** Laying out much more than this, several times a second, would slow the page. */
const LONG_LENGTH = 20_000;

/** One value on the page. A long value starts folded, and can be unfolded or saved whole as a file. */
export class ValueView {
  element = element('dd');
  #fold = element('button');
  #save = element('button', '', 'Save all');
  /** The buttons, which belong after {@link element}. They are hidden unless the value is long. */
  controls = element('span', 'more', this.#fold, this.#save);
  #isUnfolded = false;
  /** @type {{value: unknown, shape: Shape} | null} */
  #shown = null;

  /** @param {string} name of the file that a long value is saved in, without its extension */
  constructor(name) {
    this.controls.hidden = true;
    this.#fold.addEventListener('click', () => {
      this.#isUnfolded = !this.#isUnfolded;
      if (this.#shown) this.show(this.#shown.value, this.#shown.shape);
    });
    this.#save.addEventListener('click', () => this.#shown && save(`${name}.txt`, describe(this.#shown.value, this.#shown.shape).text));
  }

  /**
   * @param {unknown} value
   * @param {Shape} shape
   */
  show(value, shape) {
    const { text, isCut } = describe(value, shape, this.#isUnfolded ? LONG_LENGTH : SHORT_LENGTH);
    this.#shown = { value, shape };
    this.controls.hidden = !isCut && text.length <= SHORT_LENGTH;
    setText(this.element, text);
    setText(this.#fold, this.#isUnfolded ? 'Show less' : 'Show more');
  }

  /** Shows words in place of a value. @param {string} text */
  explain(text) {
    this.#shown = null;
    this.controls.hidden = true;
    setText(this.element, text);
  }
}

/**
 * @param {string} fileName
 * @param {string} text
 */
function save(fileName, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  Object.assign(element('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
