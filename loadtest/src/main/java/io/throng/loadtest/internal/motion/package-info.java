/** How a crowd moves, whether it is made up or recorded. */
@NullMarked
package io.throng.loadtest.internal.motion;

import org.jspecify.annotations.NullMarked;
