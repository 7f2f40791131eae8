/** Plays seeds: a random game under random faults, after which the faults heal and every check must pass. */
@org.jspecify.annotations.NullMarked
package io.throng.simulator.internal.run;
