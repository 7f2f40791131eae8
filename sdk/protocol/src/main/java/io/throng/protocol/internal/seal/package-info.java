/** Connect tokens, the UDP handshake and sealed datagrams. It knows nothing of what they carry. */
@NullMarked
package io.throng.protocol.internal.seal;

import org.jspecify.annotations.NullMarked;
