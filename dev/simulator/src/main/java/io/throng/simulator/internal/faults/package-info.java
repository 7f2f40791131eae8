/** The faults. Each file is one family of moves, and each fault schedules its own end on the agenda. */
@org.jspecify.annotations.NullMarked
package io.throng.simulator.internal.faults;
