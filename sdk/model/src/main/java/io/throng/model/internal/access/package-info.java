/** How Throng reaches the members that its API hides from games. */
@NullMarked
package io.throng.model.internal.access;

import org.jspecify.annotations.NullMarked;
