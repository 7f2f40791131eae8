/** Finds each client's nearest actors. */
@NullMarked
package io.throng.gateway.internal.ranking;

import org.jspecify.annotations.NullMarked;
