/** The {@code throng} command. */
@org.jspecify.annotations.NullMarked
package io.throng.cli.internal;
