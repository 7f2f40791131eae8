/** The actors and connections, and the rules on who may change what. The world's thread only. */
@NullMarked
package io.throng.engine.internal.world;

import org.jspecify.annotations.NullMarked;
