/** How Throng reaches the members that its API hides from games. */
@NullMarked
package io.throng.base.internal.access;

import org.jspecify.annotations.NullMarked;
