/** What an engine's or a gateway's thread measures of itself. */
@org.jspecify.annotations.NullMarked
package io.throng.link.internal.readings;
