/** A game on Throng. */
@NullMarked
package io.throng.starter;

import org.jspecify.annotations.NullMarked;
