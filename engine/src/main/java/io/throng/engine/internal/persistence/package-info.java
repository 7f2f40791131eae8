/**
 * Owns what a world keeps across runs: capturing persistent properties and bans, the checkpoint's format, and
 * converting saved values after a patch has changed their types. The {@code service} package reads and writes the file.
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.persistence;
