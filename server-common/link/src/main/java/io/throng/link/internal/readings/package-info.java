/** What an engine's or a gateway's thread measures of itself. */
@NullMarked
package io.throng.link.internal.readings;

import org.jspecify.annotations.NullMarked;
