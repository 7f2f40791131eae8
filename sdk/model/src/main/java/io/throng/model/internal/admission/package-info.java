/** What a gateway tells the engine of a client that wants to join. */
@NullMarked
package io.throng.model.internal.admission;

import org.jspecify.annotations.NullMarked;
