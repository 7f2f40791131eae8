/** The events on the reliable stream. */
@org.jspecify.annotations.NullMarked
package io.throng.protocol.internal.events;
