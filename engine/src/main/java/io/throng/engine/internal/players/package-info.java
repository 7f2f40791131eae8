/** The players: who may join, their connections and groups, and the numbered messages that go to each. */
@NullMarked
package io.throng.engine.internal.players;

import org.jspecify.annotations.NullMarked;
