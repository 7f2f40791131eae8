/** Clients' connections: admitting them, and carrying their packets. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.session;
