/** A network that loses, delays, repeats and reorders, from a seed. */
@NullMarked
package io.throng.testkit.internal.network;

import org.jspecify.annotations.NullMarked;
