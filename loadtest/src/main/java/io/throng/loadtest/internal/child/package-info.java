/** The processes that a load test starts. Each takes commands and gives answers as lines of JSON on its standard streams. */
@NullMarked
package io.throng.loadtest.internal.child;

import org.jspecify.annotations.NullMarked;
