/** The gateway's side of the engine link, without I/O. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.uplink;
