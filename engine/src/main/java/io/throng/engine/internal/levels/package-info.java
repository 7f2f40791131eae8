/** Level files, and the start-up actors that they place. */
@NullMarked
package io.throng.engine.internal.levels;

import org.jspecify.annotations.NullMarked;
