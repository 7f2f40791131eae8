/** Batches of SBE messages between an engine and a gateway, without I/O. */
@org.jspecify.annotations.NullMarked
package io.throng.link.internal.batch;
