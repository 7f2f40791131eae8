/** Joins the link and the world to a transport and a clock. */
@NullMarked
package io.throng.client.internal.runtime;

import org.jspecify.annotations.NullMarked;
