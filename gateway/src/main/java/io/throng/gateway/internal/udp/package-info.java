/**
 * The UDP socket and the cipher, in two forms between which {@link io.throng.gateway.internal.udp.IoPath} chooses. The
 * native form calls Linux and OpenSSL through jffi, whose jar holds the only compiled code that it needs. The portable
 * form uses the JDK alone.
 */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.udp;
