/** Bulk transfers: what the engine and a client each do for their end of one. */
@NullMarked
package io.throng.model.internal.transfer;

import org.jspecify.annotations.NullMarked;
