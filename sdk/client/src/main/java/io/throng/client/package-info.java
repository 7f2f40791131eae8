/** The Java client. */
@NullMarked
package io.throng.client;

import org.jspecify.annotations.NullMarked;
