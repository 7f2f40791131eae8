/** The workloads: the arena's scenarios, and the loading of a user's own game. */
@org.jspecify.annotations.NullMarked
package io.throng.loadtest.internal.scenario;
