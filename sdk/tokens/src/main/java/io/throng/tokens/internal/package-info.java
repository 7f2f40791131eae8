/** The key file. */
@NullMarked
package io.throng.tokens.internal;

import org.jspecify.annotations.NullMarked;
