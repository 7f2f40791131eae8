/** The gateway's TCP port: WebSocket for browsers, the viewer's files and guest tokens. It runs on Netty's thread. */
@NullMarked
package io.throng.gateway.internal.web;

import org.jspecify.annotations.NullMarked;
