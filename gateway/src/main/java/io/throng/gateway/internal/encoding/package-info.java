/**
 * State that is encoded once and shared by all clients. The number of background and midground encodings is bounded whatever the
 * clients acknowledge. Only the foreground may be encoded for one client alone.
 */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.encoding;
