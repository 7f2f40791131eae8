/** The events on the reliable stream. */
@NullMarked
package io.throng.protocol.internal.events;

import org.jspecify.annotations.NullMarked;
