/** Plays seeds: a random game under random faults, then a healed network and a demand that everything adds up. */
@NullMarked
package io.throng.simulator.internal.run;

import org.jspecify.annotations.NullMarked;
