/** Feeds each gateway the world: a snapshot, then every tick. The world's thread only. */
@NullMarked
package io.throng.engine.internal.feed;

import org.jspecify.annotations.NullMarked;
