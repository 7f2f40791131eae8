/** The client's connection, without I/O and without a replica. */
@NullMarked
package io.throng.client.internal.link;

import org.jspecify.annotations.NullMarked;
