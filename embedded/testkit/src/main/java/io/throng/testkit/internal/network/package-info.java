/** A network that loses, delays, repeats and reorders, from a seed. */
@org.jspecify.annotations.NullMarked
package io.throng.testkit.internal.network;
