/** Reads recorded people from a text file and replays them as a crowd of any size. */
@org.jspecify.annotations.NullMarked
package io.throng.loadtest.internal.trace;
