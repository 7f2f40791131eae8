/** Compares a client's replica with the engine's world. */
@NullMarked
package io.throng.testkit.internal.compare;

import org.jspecify.annotations.NullMarked;
