/** The {@code throng} command. */
@NullMarked
package io.throng.cli.internal;

import org.jspecify.annotations.NullMarked;
