/** A small JSON server with bearer authentication, which knows nothing of engines or gateways. */
@NullMarked
package io.throng.admin.internal.http;

import org.jspecify.annotations.NullMarked;
