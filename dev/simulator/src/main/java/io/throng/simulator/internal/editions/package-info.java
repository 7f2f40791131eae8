/** The versions of the simulated game, and a model of what each makes of another's values. */
@org.jspecify.annotations.NullMarked
package io.throng.simulator.internal.editions;
