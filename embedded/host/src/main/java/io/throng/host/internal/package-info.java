/** The threads and in-memory links of an embedded server. */
@NullMarked
package io.throng.host.internal;

import org.jspecify.annotations.NullMarked;
