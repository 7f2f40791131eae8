/** The faults. Each file is one family of moves, and each fault schedules its own end on the agenda. */
@NullMarked
package io.throng.simulator.internal.faults;

import org.jspecify.annotations.NullMarked;
