/** Which actors one client holds at each level, and the reliable events that tell the client. */
@NullMarked
package io.throng.gateway.internal.view;

import org.jspecify.annotations.NullMarked;
