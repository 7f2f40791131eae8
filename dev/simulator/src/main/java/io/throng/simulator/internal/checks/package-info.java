/** Throng's promises, each compared with the model. They see what a game sees, and use none of the product's codecs. */
@org.jspecify.annotations.NullMarked
package io.throng.simulator.internal.checks;
