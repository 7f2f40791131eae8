/** The gateway's copy of the world, driven by type descriptions alone. */
@NullMarked
package io.throng.gateway.internal.mirror;

import org.jspecify.annotations.NullMarked;
