/** Messages between a client and the engine. Gateways carry them without reading them. */
@NullMarked
package io.throng.model.internal.messages;

import org.jspecify.annotations.NullMarked;
