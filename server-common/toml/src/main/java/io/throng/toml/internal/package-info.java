/** TOML files, whose values know where they are. */
@NullMarked
package io.throng.toml.internal;

import org.jspecify.annotations.NullMarked;
