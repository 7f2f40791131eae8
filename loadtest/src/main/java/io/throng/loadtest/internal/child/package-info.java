/** The processes that a load test starts. Each takes commands and gives answers as lines of JSON on its standard streams. */
@org.jspecify.annotations.NullMarked
package io.throng.loadtest.internal.child;
