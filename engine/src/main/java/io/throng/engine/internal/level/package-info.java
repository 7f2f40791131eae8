/** Level files: reading them, and refusing a mistake with its line. */
@NullMarked
package io.throng.engine.internal.level;

import org.jspecify.annotations.NullMarked;
