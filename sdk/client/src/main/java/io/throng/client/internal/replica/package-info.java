/** A client's copy of every actor, driven by type descriptions alone. */
@org.jspecify.annotations.NullMarked
package io.throng.client.internal.replica;
