/** How the engine and the client drive a game's classes. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.hosting;
