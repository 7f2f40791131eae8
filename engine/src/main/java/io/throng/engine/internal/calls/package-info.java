/** What clients send and what the game calls: checking it, limiting it, and routing it. */
@NullMarked
package io.throng.engine.internal.calls;

import org.jspecify.annotations.NullMarked;
