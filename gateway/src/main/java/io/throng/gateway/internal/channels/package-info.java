/** Which promoted actor has which channel, for one client. */
@NullMarked
package io.throng.gateway.internal.channels;

import org.jspecify.annotations.NullMarked;
