/**
 * Prefix codes that a gateway learns from its world. A symbol is a pair of small numbers, and each context has a code of
 * its own for the pairs that are common there.
 */
@org.jspecify.annotations.NullMarked
package io.throng.protocol.internal.codes;
