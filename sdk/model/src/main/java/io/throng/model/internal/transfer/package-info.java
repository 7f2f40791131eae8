/** Bulk transfers: what the engine and a client each do for their end of one. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.transfer;
