/** Settings from a file and the environment. The flags are the only list of them. */
@NullMarked
package io.throng.cli.internal.config;

import org.jspecify.annotations.NullMarked;
