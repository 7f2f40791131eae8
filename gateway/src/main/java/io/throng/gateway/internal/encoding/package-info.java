/** What a send pass encodes once for all clients. No acknowledgement can add to it, except in the foreground. */
@NullMarked
package io.throng.gateway.internal.encoding;

import org.jspecify.annotations.NullMarked;
