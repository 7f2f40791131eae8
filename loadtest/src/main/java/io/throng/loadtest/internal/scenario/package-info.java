/** The workloads: the arena's scenarios, and the loading of a user's own game. */
@NullMarked
package io.throng.loadtest.internal.scenario;

import org.jspecify.annotations.NullMarked;
