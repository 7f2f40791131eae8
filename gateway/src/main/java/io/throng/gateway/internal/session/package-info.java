/** Clients' connections: admitting them, and carrying their packets. */
@NullMarked
package io.throng.gateway.internal.session;

import org.jspecify.annotations.NullMarked;
