/** Compares a client's replica with the engine's world. */
@org.jspecify.annotations.NullMarked
package io.throng.testkit.internal.compare;
