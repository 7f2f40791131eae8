/** Reads recorded people from a text file and replays them as a crowd of any size. */
@NullMarked
package io.throng.loadtest.internal.trace;

import org.jspecify.annotations.NullMarked;
