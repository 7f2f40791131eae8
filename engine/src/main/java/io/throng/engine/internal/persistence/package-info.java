/** What is kept across runs: the persistent properties, the bans, and the checkpoint's format. */
@NullMarked
package io.throng.engine.internal.persistence;

import org.jspecify.annotations.NullMarked;
