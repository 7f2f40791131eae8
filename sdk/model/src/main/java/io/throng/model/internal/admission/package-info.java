/** What a gateway tells the engine of a client that wants to join. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.admission;
