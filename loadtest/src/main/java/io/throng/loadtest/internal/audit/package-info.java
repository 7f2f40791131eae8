/** Counts reliable RPCs at both ends of each connection, to find those that were lost or ran twice. */
@org.jspecify.annotations.NullMarked
package io.throng.loadtest.internal.audit;
