/** Which promoted actor has which channel, for one client. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.channels;
