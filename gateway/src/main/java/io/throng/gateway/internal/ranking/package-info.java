/** Finds each client's nearest actors. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.ranking;
