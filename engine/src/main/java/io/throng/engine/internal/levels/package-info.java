/**
 * Owns level files: reading and checking them, and spawning and destroying their start-up actors as sublevels are
 * loaded and unloaded. "Level" here means a map, not the foreground, midground or background.
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.levels;
