/** The processes that a load test starts, and the line of JSON it talks to each over. */
@NullMarked
package io.throng.loadtest.internal.child;

import org.jspecify.annotations.NullMarked;
