/** A client's copy of every actor, driven by type descriptions alone. */
@NullMarked
package io.throng.client.internal.replica;

import org.jspecify.annotations.NullMarked;
