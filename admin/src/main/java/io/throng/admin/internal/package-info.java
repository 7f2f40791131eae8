/**
 * The admin port of a process. To add a route, make a {@code Route} in {@code PlayerRoutes} (for the engine) or {@code
 * GatewayRoutes}, and list it in {@code docs/operations.md}.
 */
@org.jspecify.annotations.NullMarked
package io.throng.admin.internal;
