/** Messages between a client and the engine. Gateways carry them without reading them. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.messages;
