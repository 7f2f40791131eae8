/** How the engine and the client drive a game's classes. */
@NullMarked
package io.throng.model.internal.hosting;

import org.jspecify.annotations.NullMarked;
