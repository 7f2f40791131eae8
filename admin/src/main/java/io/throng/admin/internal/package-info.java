/**
 * The admin port of a process. To add a route, make a {@code Route} in {@code PlayerRoutes} (for the engine) or {@code
 * GatewayRoutes}, and list it in {@code docs/operations.md}.
 */
@NullMarked
package io.throng.admin.internal;

import org.jspecify.annotations.NullMarked;
