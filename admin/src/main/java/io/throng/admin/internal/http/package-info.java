/** A small JSON server with bearer authentication, which knows nothing of engines or gateways. */
@org.jspecify.annotations.NullMarked
package io.throng.admin.internal.http;
