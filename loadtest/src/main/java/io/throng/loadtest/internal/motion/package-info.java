/** How a crowd moves, whether it is made up or recorded. */
@org.jspecify.annotations.NullMarked
package io.throng.loadtest.internal.motion;
