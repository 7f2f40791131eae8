/** Connect tokens, the UDP handshake and sealed datagrams. It knows nothing of what they carry. */
@org.jspecify.annotations.NullMarked
package io.throng.protocol.internal.seal;
