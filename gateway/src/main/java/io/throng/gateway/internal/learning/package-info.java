/** Learns a codebook for each level from the updates that a gateway encodes, and keeps up as the crowd's habits change. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.learning;
