/** The gateway's copy of the world, driven by type descriptions alone. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.mirror;
