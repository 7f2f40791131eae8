/** The gateway's TCP port: WebSocket for browsers, the viewer's files and guest tokens. It runs on Netty's thread. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.web;
