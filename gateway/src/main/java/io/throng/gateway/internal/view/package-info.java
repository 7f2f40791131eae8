/** What one client holds at which level, and the events that tell it so. */
@NullMarked
package io.throng.gateway.internal.view;

import org.jspecify.annotations.NullMarked;
