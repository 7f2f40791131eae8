/** How the crowd moves. */
@NullMarked
package io.throng.loadtest.internal.scenario;

import org.jspecify.annotations.NullMarked;
