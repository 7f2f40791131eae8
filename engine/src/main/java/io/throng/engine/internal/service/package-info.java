/** The engine's threads, clock and Aeron link. */
@NullMarked
package io.throng.engine.internal.service;

import org.jspecify.annotations.NullMarked;
