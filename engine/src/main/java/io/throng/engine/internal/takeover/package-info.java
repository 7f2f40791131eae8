/** How a world outlives its engine. The <em>primary</em> runs the world, and sends its journal to one <em>follower</em>: a standby, or the
 * new engine of a handover. Once the follower is in sync, the primary releases a tick's output only when the follower has that tick. Either
 * may go on without the other only by winning the next term from the arbiter, so at most one of them ever does. */
@NullMarked
package io.throng.engine.internal.takeover;

import org.jspecify.annotations.NullMarked;
