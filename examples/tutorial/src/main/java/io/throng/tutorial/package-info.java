/** The game that the tutorial builds. A test holds the page to these sources. */
@NullMarked
package io.throng.tutorial;

import org.jspecify.annotations.NullMarked;
