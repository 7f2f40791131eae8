/** The threads and in-memory links of an embedded server. */
@org.jspecify.annotations.NullMarked
package io.throng.host.internal;
