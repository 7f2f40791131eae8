/** Batches of SBE messages between an engine and a gateway, without I/O. */
@NullMarked
package io.throng.link.internal.batch;

import org.jspecify.annotations.NullMarked;
