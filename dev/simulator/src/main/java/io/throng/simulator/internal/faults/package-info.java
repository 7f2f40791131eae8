/** What goes wrong. Each file is one family of moves, and each fault puts its own remedy on the agenda. */
@NullMarked
package io.throng.simulator.internal.faults;

import org.jspecify.annotations.NullMarked;
