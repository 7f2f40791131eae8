/** The gateway's side of the engine link, without I/O. */
@NullMarked
package io.throng.gateway.internal.uplink;

import org.jspecify.annotations.NullMarked;
