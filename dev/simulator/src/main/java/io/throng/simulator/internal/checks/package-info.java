/** Throng's promises, each compared with the model. They see what a game sees, and use none of the product's codecs. */
@NullMarked
package io.throng.simulator.internal.checks;

import org.jspecify.annotations.NullMarked;
