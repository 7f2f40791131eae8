/**
 * Owns the record of what gateways have been told about the actors. It encodes each tick's changes once for all
 * gateways, and writes the snapshot for a gateway that attaches.
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.publishing;
