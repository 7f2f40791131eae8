/** How Throng reaches the members that its API hides from games. */
@org.jspecify.annotations.NullMarked
package io.throng.base.internal.access;
